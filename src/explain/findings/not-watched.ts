import { formatDuration } from "../../kube/duration.ts";
import { displayName, type Identity } from "../../kube/identity.ts";
import { listAt, stringAt } from "../../kube/json.ts";
import type { ResourceSelectorJson } from "../../protocol/messages.ts";
import type { Happening } from "../../trace/trace.ts";
import { cellOf, type Evidence, type ReconcileRun, type StepRun } from "../evidence.ts";
import { differences } from "../lookups/differences.ts";
import { deliveredCount, lookupRange, lookupsOf } from "../lookups/lookups.ts";
import { lasting, type Occurrence, type Report } from "../occurrence.ts";

interface Interest {
  readonly run: StepRun;
  /** Absent for a credential. */
  readonly lookup?: readonly [key: string, selector: ResourceSelectorJson];
  readonly namespace?: string;
}

/** What a step was given, each under the kind and name that it wants. A selector by labels has no name. */
function* interestsOf(run: StepRun): Generator<[string, Interest]> {
  for (const lookup of lookupsOf(run)) {
    const [key, { kind, matchName = "" }] = lookup;
    if (deliveredCount(run.final, key) !== undefined) yield [`${kind} ${matchName}`, { run, lookup }];
  }
  for (const credential of listAt(run.source?.step, "credentials")) {
    const [name, namespace] = ["name", "namespace"].map((field) => stringAt(credential, "secretRef", field));
    yield [`Secret ${name}`, { run, namespace }];
  }
}

export function* notWatched(evidence: Evidence): Generator<Occurrence> {
  const latest = new Map<string, ReconcileRun>();
  const interests = new Map<string, Map<string, Interest>>();
  // An Operation runs once, and watches nothing by design.
  const coming = evidence.reconciles.filter(({ reconcile }) => !reconcile.unheard && !reconcile.operation).reverse();
  for (const happening of evidence.trace.timeline ?? []) {
    const { object, type } = happening;
    if (!object || (type !== "apply" && type !== "delete")) continue;
    for (let next = coming.at(-1); next && next.reconcile.at < happening.at; next = coming.at(-1)) {
      coming.pop();
      latest.set(next.lane, next);
      for (const [wanted, interest] of next.steps.flatMap((run) => [...interestsOf(run)])) {
        const key = `${next.lane} ${interest.run.step.name} ${interest.lookup?.[0]}`;
        interests.set(wanted, (interests.get(wanted) ?? new Map()).set(key, interest));
      }
    }
    const woke = new Set(happening.woke);
    const interested = [object.name, ""].flatMap((name) => [
      ...(interests.get(`${object.kind} ${name}`)?.values() ?? []),
    ]);
    for (const { run, lookup, namespace } of interested) {
      if (latest.get(run.run.lane) !== run.run || woke.has(run.run.reconcile.xr)) continue;
      if (lookup ? !selects(lookup[1], object, happening) : namespace !== object.namespace) continue;
      yield lasting(`${run.step.name} ${displayName(object)}`, () =>
        reportOf(evidence, run, happening, object, lookup?.[0], lookup?.[1]),
      );
    }
  }
}

function selects(selector: ResourceSelectorJson, identity: Identity, { labels = [{}] }: Happening): boolean {
  // By name, an object of a cluster-scoped kind is found whatever the namespace.
  const asFetched =
    identity.namespace === "" && selector.matchName !== undefined ? { ...selector, namespace: "" } : selector;
  return labels.some((each) => differences(asFetched, { identity, labels: each }).length === 0);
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

function reportOf(
  evidence: Evidence,
  run: StepRun,
  happening: Happening,
  object: Identity,
  key?: string,
  selector?: ResourceSelectorJson,
): Report {
  const next = evidence.reconciles.find(
    ({ lane, reconcile }) => lane === run.run.lane && reconcile.at >= happening.at && !reconcile.unheard,
  )?.reconcile;
  const timer = evidence.trace.pendingTimers?.find(({ xr }) => xr === run.run.reconcile.xr);
  const cached = next?.steps.some(({ name, passes }) => name === run.step.name && passes.every((pass) => pass.cached));
  const then = next
    ? `Its next reconcile came at ${formatDuration(Math.round(next.at))}, by ${next.triggers[0]?.reason}${cached ? ", and the response cache answered it with the old data" : ""}`
    : `It stays out of date until ${timer ? `its ${timer.reason} timer at ${formatDuration(Math.round(timer.at))}` : "another event, or the resync"}`;
  const why = whyUnheard(evidence, run, happening, object, selector);
  return {
    severity: happening.missed ? "info" : "warning",
    message: `${displayName(object)}${key === undefined ? "" : ` ("${key}")`} changed at ${formatDuration(happening.at)} and did not wake ${run.run.lane}, because ${why}. ${then}.`,
    range: key === undefined ? run.source?.locate(["credentials"]) : lookupRange(run, key),
    cell: cellOf(run, key === undefined ? undefined : "requirements", key),
  };
}
