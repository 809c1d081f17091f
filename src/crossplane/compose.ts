import { conditionsOf, withConditions } from "../kube/conditions.ts";
import { quote } from "../kube/go-string.ts";
import { identityOf } from "../kube/identity.ts";
import { type JsonObject, listAt, own, stringAt, without } from "../kube/json.ts";
import { bareObject, controllerOf, labelsOf, uidOf, withMetadata } from "../kube/metadata.ts";
import { sortedEntries } from "../kube/order.ts";
import type { State } from "../protocol/messages.ts";
import type { Revision } from "./controller.ts";
import { attempt, Failure, within } from "./failure.ts";
import { COMPOSED_MANAGER, composedManager, XR_MANAGER } from "./names.ts";
import { observe } from "./observe.ts";
import { type PipelineOutput, runPipeline } from "./pipeline.ts";
import { prepare } from "./prepare.ts";
import type { Reconciliation } from "./reconciliation.ts";
import type { Report } from "./report.ts";
import { CLAIM_LABELS, COMPOSITE_LABEL, inRefOrder, withResourceRefs } from "./xr.ts";

type Prepared = ReadonlyMap<string, JsonObject>;

/**
 * Deletes what is observed and no longer desired. Resources are matched by key alone. Upstream goes in random order and
 * stops at a resource that is in use, so its retries get to all the others: here that takes one reconcile.
 */
async function collectGarbage(
  { controller, deleted }: Reconciliation,
  observed: State,
  desired: Prepared,
): Promise<void> {
  const { client, profile } = controller;
  let inUse: Failure | undefined;
  for (const [key, { resource: object }] of sortedEntries(observed.resources)) {
    if (object === undefined || desired.has(key)) continue;
    if (controllerOf(object) === undefined && !profile.deletesUncontrolled) continue;
    const identity = identityOf(object);
    const what = `${quote(key)} (a ${identity.kind} named ${identity.name})`;
    const labels = without(labelsOf(object), COMPOSITE_LABEL, ...CLAIM_LABELS);
    if (await client.getLive(identity)) {
      await within(`cannot cleanup composed resource labels of resource ${what}`, () =>
        client.update(withMetadata(object, { labels })),
      );
      const refusal = await attempt(() => client.delete(identity, profile.propagation));
      if (refusal) {
        const failure = refusal.within(`cannot delete composed resource ${what}`);
        if (failure.reason !== "conflict") throw failure;
        inUse ??= failure;
        continue;
      }
    }
    deleted.push(key);
  }
  if (inUse) throw inUse;
}

/** A resource that no XR has applied loses its field managers, so that a field which stops being desired can go. */
function takeOverFields({ controller }: Reconciliation, observed: State): void {
  for (const { resource } of Object.values(observed.resources)) {
    const managers = listAt(resource, "metadata", "managedFields");
    if (managers.some((entry) => stringAt(entry, "manager")?.startsWith(COMPOSED_MANAGER))) continue;
    controller.client.clearManagers?.(identityOf(resource));
  }
}

/** An invalid resource is only a warning. Any other failure stops here, and what was applied before it stays. */
async function applyResources(reconciliation: Reconciliation, desired: Prepared, report: Report): Promise<void> {
  const { client } = reconciliation.controller;
  const manager = composedManager(identityOf(reconciliation.xr));
  for (const [key, object] of desired) {
    const result = await attempt(() => client.apply(object, manager));
    if (!(result instanceof Failure)) {
      reconciliation.applied.set(key, result.outcome);
      reconciliation.composed.set(key, result.object);
      continue;
    }
    const failure = result.within(`cannot apply composed resource ${quote(key)}`);
    if (failure.reason !== "invalid") {
      reconciliation.refused = identityOf(object);
      throw failure;
    }
    report.events.push({ type: "Warning", reason: "ComposeResources", message: failure.message });
    reconciliation.applied.set(key, "invalid");
  }
}

function applyStatus(reconciliation: Reconciliation, desired: JsonObject): void {
  const { xr, controller } = reconciliation;
  const { apiVersion, kind, namespace, name } = identityOf(xr);
  const conditions = controller.profile.resendsConditions ? conditionsOf(xr) : [];
  const intent = withMetadata({ ...desired, apiVersion, kind }, { namespace, name, uid: uidOf(xr) });
  // If the apply fails, the XR in memory is left with no resourceVersion, so the error cannot be written to it either.
  reconciliation.xr = conditions.length > 0 ? withConditions(intent, ...conditions) : intent;
  reconciliation.xr = controller.client.applyStatus(reconciliation.xr, XR_MANAGER);
}

/** Observes, runs the pipeline, and makes the cluster match its output. */
export async function compose(
  reconciliation: Reconciliation,
  revision: Revision,
  report: Report,
): Promise<PipelineOutput> {
  const { xr, controller } = reconciliation;
  const observed = await observe(reconciliation);
  const output = await runPipeline(
    controller,
    { ...revision, of: "Composition", observed, collect: (step, response) => report.collect(step, response) },
    reconciliation,
  );

  const desired = new Map<string, JsonObject>();
  for (const [key, { resource = {} }] of sortedEntries(output.desired?.resources ?? {})) {
    desired.set(key, await prepare(reconciliation, key, resource, own(observed.resources, key)?.resource, report));
  }
  await within("cannot garbage collect composed resources that are no longer desired", () =>
    collectGarbage(reconciliation, observed, desired),
  );

  // The references are written before anything is created, so that a failed apply leaks nothing.
  const byNamespace = controller.profile.sortsRefsByNamespace && identityOf(xr).namespace === "";
  const identities = [...desired.values()].map((object) => ({
    ...identityOf(object),
    ...(uidOf(object) && { uid: uidOf(object) }),
  }));
  const composed = inRefOrder(identities, byNamespace);
  const refs = withResourceRefs(bareObject(identityOf(xr)), controller.legacy, composed);
  await within("cannot update composed resource references", () => controller.client.apply(refs, XR_MANAGER));
  takeOverFields(reconciliation, observed);
  await applyResources(reconciliation, desired, report);
  await within("cannot apply composite resource status", () =>
    applyStatus(reconciliation, output.desired?.composite?.resource ?? {}),
  );
  controller.track?.(composed, output.required);
  return output;
}
