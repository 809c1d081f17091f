import type { Condition } from "../kube/conditions.ts";
import { identityOf } from "../kube/identity.ts";
import { type JsonObject, jsonEqual, objectAt, stringAt, withValue } from "../kube/json.ts";
import { finalizersOf, isTerminating, labelsOf, uidOf, withMetadata } from "../kube/metadata.ts";
import type { Reconcile } from "../trace/trace.ts";
import { compose } from "./compose.ts";
import type { Revision } from "./controller.ts";
import { attempt, Failure, within } from "./failure.ts";
import { stepName, stepsIn } from "./pipeline.ts";
import { markReadiness, SYNCED } from "./readiness.ts";
import { type Controller, Reconciliation } from "./reconciliation.ts";
import { Report } from "./report.ts";
import { publishConnection } from "./secrets.ts";
import { isPaused, PAUSED, PAUSED_MESSAGE, reconcileError } from "./subject.ts";
import { annotationOf, COMPOSITE_LABEL } from "./xr.ts";

const FINALIZER = "composite.apiextensions.crossplane.io";

/** How a reconcile ended, which decides when the next one is due. */
export type Ending =
  | { readonly type: "stopped" }
  | { readonly type: "failed"; readonly error: string }
  | { readonly type: "composed"; readonly ttl: number; readonly allReady: boolean };

export interface Reconciled {
  readonly ending: Ending;
  /** The part of the trace that is the same in both worlds. `composed` holds what was applied. */
  readonly record: Omit<Reconcile, "at" | "end" | "xr" | "xrKind" | "triggers" | "composite">;
}

function responsive(openedBy: string | undefined): Condition {
  if (openedBy === undefined) return { type: "Responsive", status: "True", reason: "WatchCircuitClosed" };
  const message = `Too many watch events from ${openedBy}. Allowing events periodically.`;
  return { type: "Responsive", status: "False", reason: "WatchCircuitOpen", message };
}

function writeStatus({ xr, controller }: Reconciliation): Promise<JsonObject> {
  return within("cannot update composite resource status", () => controller.client.updateStatus(xr));
}

async function pause(reconciliation: Reconciliation): Promise<Ending> {
  reconciliation.emit("Normal", "ReconciliationPaused", "Reconciliation is paused via the pause annotation");
  reconciliation.mark({ ...PAUSED, message: PAUSED_MESSAGE });
  await writeStatus(reconciliation);
  return { type: "stopped" };
}

function handleReconcileRequest(reconciliation: Reconciliation): void {
  const token = annotationOf(reconciliation.xr, "crossplane.io/reconcile-requested-at");
  if (token === "" || token === stringAt(reconciliation.xr, "status", "lastHandledReconcileAt")) return;
  reconciliation.emit("Normal", "ReconcileRequestHandled", "Handling reconcile request");
  reconciliation.xr = withValue(reconciliation.xr, ["status", "lastHandledReconcileAt"], token);
}

function setFinalizer(reconciliation: Reconciliation, wanted: boolean): void {
  const finalizers = finalizersOf(reconciliation.xr);
  if (!reconciliation.controller.usesFinalizer || finalizers.includes(FINALIZER) === wanted) return;
  const changed = wanted ? [...finalizers, FINALIZER] : finalizers.filter((name) => name !== FINALIZER);
  reconciliation.xr = withMetadata(reconciliation.xr, { finalizers: changed });
  reconciliation.save();
}

/** No function runs: Kubernetes removes the composed resources through their owner references. */
async function finalize(reconciliation: Reconciliation): Promise<Ending> {
  reconciliation.mark({ type: "Ready", status: "False", reason: "Deleting" });
  setFinalizer(reconciliation, false);
  reconciliation.mark(SYNCED);
  // The XR is usually gone by now.
  await attempt(() => writeStatus(reconciliation));
  return { type: "stopped" };
}

function configure(reconciliation: Reconciliation, { spec }: Revision): void {
  const { apiVersion, kind, name } = identityOf(reconciliation.xr);
  const labels = labelsOf(reconciliation.xr);
  if (!labels[COMPOSITE_LABEL]) {
    reconciliation.xr = withMetadata(reconciliation.xr, { labels: { ...labels, [COMPOSITE_LABEL]: name } });
    reconciliation.save();
  }
  if (
    stringAt(spec, "compositeTypeRef", "apiVersion") !== apiVersion ||
    stringAt(spec, "compositeTypeRef", "kind") !== kind
  ) {
    throw new Failure("referenced composition is not compatible with this composite resource");
  }
  const namespace = stringAt(spec, "writeConnectionSecretsToNamespace");
  const { legacy } = reconciliation.controller;
  if (namespace === undefined || (legacy && objectAt(reconciliation.xr, "spec", "writeConnectionSecretToRef"))) return;
  if (legacy) reconciliation.setField("writeConnectionSecretToRef", { name: uidOf(reconciliation.xr), namespace });
  // A modern XR cannot take the reference, yet upstream writes it on every reconcile, which loses Responsive each time.
  reconciliation.save();
}

/** Reports a failure as an event and on the XR. A conflict only requeues. */
async function fail(
  reconciliation: Reconciliation,
  reason: string,
  failure: Failure,
  report?: Report,
): Promise<Ending> {
  const { client, profile } = reconciliation.controller;
  let error = failure.message;
  if (failure.reason === "conflict") return { type: "failed", error };
  reconciliation.emit("Warning", reason, error);

  const lacking = profile.reviewsAccess && reconciliation.refused && client.reviewAccess?.(reconciliation.refused);
  if (lacking) {
    reconciliation.emit("Warning", "RoleBasedAccessControl", lacking);
    error = `[${error}, ${lacking}]`;
  }
  const invalid = report !== undefined && failure.reason === "invalid";
  reconciliation.mark(
    reconcileError(invalid ? "cannot compose resources: some resources were invalid, check events" : error),
  );
  report?.deliver(reconciliation);
  report?.markUndetermined(reconciliation);
  await attempt(() => writeStatus(reconciliation));
  return { type: "failed", error };
}

async function run(reconciliation: Reconciliation): Promise<Ending> {
  const { controller } = reconciliation;
  const { profile } = controller;
  const statusBefore = reconciliation.xr.status;
  if (profile.circuitBreaker) reconciliation.mark(responsive(controller.breakerOpenedBy));
  if (isPaused(reconciliation.xr)) return pause(reconciliation);
  if (profile.reconcileAnnotations) handleReconcileRequest(reconciliation);
  if (isTerminating(reconciliation.xr)) return finalize(reconciliation);
  setFinalizer(reconciliation, true);

  const revision = await attempt(() => controller.select(reconciliation));
  if (revision instanceof Failure) {
    return fail(
      reconciliation,
      reconciliation.composition === undefined ? "SelectComposition" : "ComposeResources",
      revision,
    );
  }
  reconciliation.notRun = stepsIn(revision.spec).map(stepName);
  const configured = await attempt(() => configure(reconciliation, revision));
  if (configured)
    return fail(reconciliation, "ComposeResources", configured.within("cannot configure composite resource"));

  const report = new Report();
  const output = await attempt(() => compose(reconciliation, revision, report));
  if (output instanceof Failure) {
    // Only a fatal result keeps the events and conditions that came before it.
    const kept = output.reason === "fatal" ? report : new Report();
    return fail(reconciliation, "ComposeResources", output.within("cannot compose resources"), kept);
  }
  const published = await attempt(() =>
    publishConnection(reconciliation, output.desired?.composite?.connectionDetails ?? {}),
  );
  if (published) {
    const failure = published.within("cannot publish connection details: cannot apply connection secret");
    return fail(reconciliation, "PublishConnectionSecret", failure);
  }

  report.deliver(reconciliation);
  const allReady = markReadiness(reconciliation, output.desired);
  if (!profile.skipsUnchangedStatus || !jsonEqual(statusBefore, reconciliation.xr.status))
    await writeStatus(reconciliation);
  return { type: "composed", ttl: output.ttl, allReady };
}

/** One reconcile of one XR, as Crossplane's composite controller runs it. */
export async function reconcile(controller: Controller, xr: JsonObject): Promise<Reconciled> {
  const reconciliation = new Reconciliation(controller, xr);
  const result = await attempt(() => run(reconciliation));
  const ending: Ending = result instanceof Failure ? { type: "failed", error: result.message } : result;
  const { composition, steps, notRun, deleted, events, applied, composed, claimConditions } = reconciliation;
  const record = {
    ...(composition !== undefined && { composition }),
    steps,
    ...(notRun.length > 0 && { notRun }),
    ...(ending.type === "failed" && { error: ending.error }),
    composed: Object.fromEntries(composed),
    deleted,
    events,
    applied: Object.fromEntries(applied),
    ...(claimConditions.size > 0 && { claimConditions: [...claimConditions] }),
  };
  return { ending, record };
}
