import { conditionOf } from "../../kube/conditions.ts";
import { groupOf, identityOf } from "../../kube/identity.ts";
import { type JsonObject, objectAt, own } from "../../kube/json.ts";
import { memo } from "../../kube/memo.ts";
import { compareBytes } from "../../kube/order.ts";
import type { ReadinessNote } from "../../trace/notes.ts";
import {
  cellOf,
  desiredAfter,
  desiredBefore,
  type Evidence,
  functionOf,
  lastStep,
  observedIn,
  type StepRun,
  stepRange,
  writerOf,
} from "../evidence.ts";
import { addAutoReady } from "../fixes/auto-ready.ts";
import { type Occurrence, once } from "../occurrence.ts";
import { agree, quoted } from "../wording.ts";

interface Reason {
  readonly why: string;
  /** Waiting will not help. */
  readonly forEver?: boolean;
  readonly undecided?: boolean;
}

export function* notReady(evidence: Evidence): Generator<Occurrence> {
  for (const run of evidence.reconciles.filter(
    ({ standing, reconcile }) => standing && reconcile.error === undefined,
  )) {
    const last = lastStep(run);
    if (!last || !run.reconcile.composite || conditionOf(run.reconcile.composite, "Ready")?.status !== "False")
      continue;

    if (last.final.response?.desired?.composite?.ready === "READY_FALSE") {
      const setter =
        run.steps.findLast(({ final }) => final.request.desired?.composite?.ready !== "READY_FALSE") ?? last;
      const held = setter.final.notes?.withheld?.filter(({ cause }) => cause !== "guard").map(({ name }) => name) ?? [];
      const message = `${run.lane} is not Ready because step "${setter.step.name}" marks the XR itself not ready, ${held.length > 0 ? `while it leaves out ${quoted(held)}` : "whatever its resources say"}.`;
      yield once({ severity: "info", message, range: stepRange(setter), cell: cellOf(setter) });
    }

    const groups = new Map<string, { reason: Reason; names: string[] }>();
    for (const [name, { ready }] of Object.entries(desiredAfter(last))) {
      if (ready === "READY_TRUE") continue;
      const reason = reasonFor(last, name);
      const key = JSON.stringify(reason);
      if (!groups.has(key)) groups.set(key, { reason, names: [] });
      groups.get(key)?.names.push(name);
    }
    for (const { reason, names } of groups.values()) {
      const { range, cell } = writerOf(run, names.sort(compareBytes)[0] ?? "");
      const message = `${quoted(names)} ${agree(names, "keeps", "keep")} ${run.lane} from being Ready: ${reason.why}.`;
      const report = () => ({
        severity: reason.forEver ? ("warning" as const) : ("info" as const),
        message,
        range,
        cell,
        fixes: reason.undecided ? addAutoReady(evidence, last) : [],
      });
      yield { key: `${names.join()} ${reason.why}`, standing: true, report };
    }
  }
}

const notedReasons = memo(
  ({ final }: StepRun) =>
    new Map(final.notes?.readiness?.filter(({ ready }) => !ready).map((note) => [note.name, note])),
);

/** By API group, the kinds that report no conditions, so that an object is as ready as it will ever be once it exists. */
const WITHOUT_CONDITIONS: Readonly<Record<string, readonly string[]>> = {
  "": ["ConfigMap", "Secret", "ServiceAccount", "LimitRange", "ResourceQuota", "Namespace"],
  "rbac.authorization.k8s.io": ["Role", "RoleBinding", "ClusterRole", "ClusterRoleBinding"],
  "networking.k8s.io": ["NetworkPolicy", "IngressClass"],
  "storage.k8s.io": ["StorageClass"],
  "scheduling.k8s.io": ["PriorityClass"],
  "apiextensions.crossplane.io": ["EnvironmentConfig"],
};

function neverReports(observed: JsonObject | undefined): boolean {
  if (observed === undefined || conditionOf(observed, "Ready")) return false;
  const { apiVersion, kind } = identityOf(observed);
  // Every provider has these two in its own group. A managed resource of the same name has a forProvider.
  if (/^(Cluster)?ProviderConfig$/.test(kind)) return objectAt(observed, "spec", "forProvider") === undefined;
  return own(WITHOUT_CONDITIONS, groupOf(apiVersion))?.includes(kind) ?? false;
}

function judged(run: StepRun, { why, lacksCondition }: ReadinessNote, observed: JsonObject | undefined): Reason {
  const verdict = `step "${run.step.name}" finds that ${why}`;
  if (!lacksCondition || !neverReports(observed)) return { why: verdict };
  const cure = functionOf(run)?.advice?.markReady ?? "mark it ready in your code";
  return { why: `${verdict}. A ${identityOf(observed).kind} never gets one, so ${cure}`, forEver: true };
}

function reasonFor(last: StepRun, name: string): Reason {
  const { steps } = last.run;
  const observed = own(observedIn(last), name)?.resource;
  for (const run of steps.toReversed()) {
    const [before, after] = [own(desiredBefore(run), name)?.ready, own(desiredAfter(run), name)?.ready];
    const note = notedReasons(run).get(name);
    if (note) return judged(run, note, observed);
    if (after === "READY_FALSE" && before !== after) return { why: `step "${run.step.name}" says so` };
    if (before === "READY_TRUE" && after !== before)
      return { why: `step "${run.step.name}" clears the readiness that an earlier step set`, forEver: true };
  }
  const healthy = neverReports(observed) || (observed && conditionOf(observed, "Ready")?.status === "True");
  const autoReady = steps.findLast((run) => functionOf(run)?.role === "judges readiness");
  if (autoReady && !own(desiredBefore(autoReady), name)) {
    return {
      why: `step "${autoReady.step.name}" runs before the step that composes it, so move it to the end of the pipeline`,
      forEver: true,
    };
  }
  if (autoReady)
    return { why: observed ? `step "${autoReady.step.name}" does not find it ready` : "it does not exist yet" };
  const why =
    "no step marks it ready, and Crossplane never looks at the object itself. Add function-auto-ready, or set its readiness in your code";
  return { why, forEver: healthy, undecided: true };
}
