import { formatDuration } from "../../kube/duration.ts";
import { displayName, type Identity } from "../../kube/identity.ts";
import { listAt, stringAt } from "../../kube/json.ts";
import type { ResourceSelectorJson } from "../../protocol/messages.ts";
import type { Happening } from "../../trace/trace.ts";
import { cellOf, type Evidence, type ReconcileRun, type StepRun } from "../evidence.ts";
import { differences } from "../lookups/differences.ts";
import { lookupRange, lookupsOf } from "../lookups/lookups.ts";
import type { Claim, Sighting } from "../sighting.ts";

export function* notWatched(evidence: Evidence): Generator<Sighting> {
  const latest = new Map<string, ReconcileRun>();
  const coming = evidence.reconciles.toReversed();
  for (const happening of evidence.trace.timeline ?? []) {
    for (let next = coming.at(-1); next && next.reconcile.at < happening.at; next = coming.at(-1)) {
      latest.set(next.lane, next);
      coming.pop();
    }
    const { object, type } = happening;
    if (!object || (type !== "apply" && type !== "delete")) continue;
    const woke = new Set(happening.woke);
    for (const run of [...latest.values()]
      .filter(({ reconcile }) => !woke.has(reconcile.xr))
      .flatMap(({ steps }) => steps)) {
      const [key, selector] = [...lookupsOf(run)].find(([, each]) => selects(each, object, happening)) ?? [];
      if (key === undefined && !isCredential(run, object)) continue;
      yield {
        key: `${run.step.name} ${displayName(object)}`,
        standing: true,
        claim: () => claimFor(evidence, run, happening, object, key, selector),
      };
    }
  }
}

function selects(selector: ResourceSelectorJson, identity: Identity, { labels = [{}] }: Happening): boolean {
  // By name, an object of a cluster-scoped kind is found whatever the namespace.
  const asFetched =
    identity.namespace === "" && selector.matchName !== undefined ? { ...selector, namespace: "" } : selector;
  return labels.some((each) => differences(asFetched, { identity, labels: each }).length === 0);
}

function isCredential({ source }: StepRun, { kind, namespace, name }: Identity): boolean {
  const refersTo = (credential: Parameters<typeof stringAt>[0]): boolean =>
    stringAt(credential, "secretRef", "name") === name && stringAt(credential, "secretRef", "namespace") === namespace;
  return kind === "Secret" && listAt(source?.step, "credentials").some(refersTo);
}

function whyUnheard(
  { trace, scenario, tracksDependencies }: Evidence,
  { run }: StepRun,
  { missed }: Happening,
  object: Identity,
  selector?: ResourceSelectorJson,
): string {
  if (missed) return "the timeline marks the change as missed";
  if (!selector) return "a step's credentials are never watched";
  if (!tracksDependencies) return `Crossplane ${trace.crossplane} does not watch required resources`;
  if (!scenario.settings.controller.realtime) return "realtime compositions are off";
  if (run.reconcile.controller?.breakerOpen) return "the XR's circuit breaker was open";
  if (selector.namespace && object.namespace === "")
    return "the selector gives a namespace for a cluster-scoped kind, so no event ever matches it";
  return run.reconcile.error === undefined
    ? "no watch was running for it"
    : "only a reconcile that succeeds records what it depends on";
}

function claimFor(
  evidence: Evidence,
  run: StepRun,
  happening: Happening,
  object: Identity,
  key?: string,
  selector?: ResourceSelectorJson,
): Claim {
  const next = evidence.reconciles.find(
    ({ lane, reconcile }) => lane === run.run.lane && reconcile.at >= happening.at,
  )?.reconcile;
  const timer = evidence.trace.pendingTimers?.find(({ xr }) => xr === run.run.reconcile.xr);
  const then = next
    ? `Its next reconcile came at ${formatDuration(Math.round(next.at))}, by ${next.triggers[0]?.reason}`
    : `It stays out of date until ${timer ? `its ${timer.reason} timer at ${formatDuration(Math.round(timer.at))}` : "another event, or the resync"}`;
  const why = whyUnheard(evidence, run, happening, object, selector);
  return {
    severity: happening.missed ? "info" : "warning",
    message: `${displayName(object)}${key === undefined ? "" : ` ("${key}")`} changed at ${formatDuration(happening.at)} and did not wake ${run.run.lane}, because ${why}. ${then}.`,
    range: key === undefined ? run.source?.locate(["credentials"]) : lookupRange(run, key),
    cell: cellOf(run, key === undefined ? undefined : "requirements", key),
  };
}
