import { claimOfXr, xrNameOfClaim } from "../../kube/claim.ts";
import { type Condition, conditionOf, timestamp } from "../../kube/conditions.ts";
import { quote } from "../../kube/go-string.ts";
import { type Identity, identityOf } from "../../kube/identity.ts";
import { type JsonObject, jsonEqual, listAt, stringAt, withValue } from "../../kube/json.ts";
import {
  bareObject,
  controllerOf,
  controllerReference,
  isTerminating,
  uidOf,
  withMetadata,
} from "../../kube/metadata.ts";
import { attempt, Failure, within } from "../failure.ts";
import { AVAILABLE, SYNCED } from "../readiness.ts";
import { CONNECTION_SECRET_TYPE, checkControllable, connectionSecretOf } from "../secrets.ts";
import { isPaused, PAUSED, PAUSED_MESSAGE, type Requeue, type Subject } from "../subject.ts";
import { sync } from "./sync.ts";

const FINALIZER = "finalizer.apiextensions.crossplane.io";
const BIND = "BindCompositeResource";
const DELETE = "DeleteCompositeResource";
const PROPAGATE = "PropagateConnectionSecret";

const WAITING: Condition = {
  type: "Ready",
  status: "False",
  reason: "Waiting",
  message: "Claim is waiting for composite resource to become Ready",
};

/** A claim in the background goes at once, and leaves its XR to Kubernetes. One in the foreground outlives its XR. */
async function finalize(claim: Subject, xr: JsonObject | undefined): Promise<Requeue> {
  claim.mark({ type: "Ready", status: "False", reason: "Deleting" });
  const foreground = stringAt(claim.object, "spec", "compositeDeletePolicy") === "Foreground";
  if (xr && foreground && isTerminating(xr)) {
    claim.saveStatus();
    return "backoff";
  }
  if (xr) {
    const { client } = claim.environment;
    const refusal = await attempt(() => client.delete(identityOf(xr), foreground ? "foreground" : "background"));
    if (refusal) return claim.fail(DELETE, refusal.within("cannot delete bound composite resource"));
    if (foreground) return "backoff";
  }
  claim.emit("Normal", DELETE, "Successfully deleted composite resource");
  claim.setFinalizer(FINALIZER, false);
  return undefined;
}

/** Copies the XR's connection Secret into the claim's namespace, if both name one. */
async function propagateConnection(claim: Subject, xr: JsonObject): Promise<void> {
  const { client, now } = claim.environment;
  const [from, to] = [xr, claim.object].map(connectionSecretOf);
  if (from === undefined || to === undefined) return;
  const source = await within("cannot get composite resource's connection secret", async () => {
    const secret = await client.get(from);
    if (secret === undefined) throw new Failure(`secrets ${quote(from.name)} not found`);
    return secret;
  });
  if (controllerOf(source)?.uid !== uidOf(xr))
    throw new Failure("cannot establish control of existing connection secret");

  const data = source.data ?? {};
  await within("cannot create or update connection secret", async () => {
    const existing = await client.get(to);
    if (existing) checkControllable(existing, claim.object);
    if (existing && jsonEqual(existing.data ?? {}, data)) return;
    const secret = withMetadata(bareObject(to), { ownerReferences: [controllerReference(claim.object)] });
    client.update({ ...secret, type: CONNECTION_SECRET_TYPE, data });
    claim.object = withValue(claim.object, ["status", "connectionDetails", "lastPublishedTime"], timestamp(now()));
    claim.emit("Normal", PROPAGATE, "Successfully propagated connection details from composite resource");
  });
}

/** A claim says nothing of its XR's errors: it is Synced once its spec is applied, and Waiting until the XR is Ready. */
async function report(claim: Subject, xr: JsonObject): Promise<Requeue> {
  const shared = listAt(xr, "status", "claimConditionTypes").map(
    (type) => conditionOf(xr, String(type)) ?? { type: String(type), status: "Unknown", reason: "" },
  );
  claim.mark(SYNCED, ...shared);
  if (conditionOf(xr, "Ready")?.status === "True") {
    const failure = await attempt(() => propagateConnection(claim, xr));
    if (failure)
      return claim.fail(PROPAGATE, failure.within("cannot propagate connection details from composite resource"));
    claim.mark(AVAILABLE);
  } else {
    claim.emit("Normal", BIND, "Composite resource is not yet ready");
    claim.mark(WAITING);
  }
  claim.saveStatus();
  return undefined;
}

/** One reconcile of a claim, which is read at the version of its XRD that Crossplane uses. */
export async function reconcileClaim(claim: Subject, xrd: JsonObject): Promise<Requeue> {
  if (isPaused(claim.object)) {
    claim.emit("Normal", "ReconciliationPaused", PAUSED_MESSAGE);
    claim.mark({ ...PAUSED, message: PAUSED_MESSAGE });
    claim.saveStatus();
    return undefined;
  }
  const own = identityOf(claim.object);
  const kind = stringAt(xrd, "spec", "names", "kind") ?? "";
  const identity: Identity = { apiVersion: own.apiVersion, kind, namespace: "", name: xrNameOfClaim(claim.object) };
  const xr = await claim.environment.client.get(identity);
  const holder = claimOfXr(xr);
  if (holder && (holder.kind !== own.kind || holder.namespace !== own.namespace || holder.name !== own.name)) {
    const refusal = `refusing to operate on composite resource ${quote(identity.name)} that is not bound to this claim`;
    await claim.fail(BIND, new Failure(`${refusal}: bound to claim ${quote(holder.name)}`));
    return undefined;
  }
  if (isTerminating(claim.object)) return finalize(claim, xr);

  const isNew = !listAt(claim.object, "metadata", "finalizers").includes(FINALIZER);
  claim.setFinalizer(FINALIZER, true);
  const synced = await attempt(() => sync(claim, identity, xr, xrd));
  if (synced instanceof Failure)
    return claim.fail(BIND, synced.within("cannot bind and sync claim with composite resource"));
  // A claim of the scenario starts out with its XR, so its first reconcile stands for the binding.
  if (isNew || holder === undefined) claim.emit("Normal", BIND, "Successfully bound composite resource");
  return report(claim, synced);
}
