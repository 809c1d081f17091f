import { decodeBase64, encodeBase64 } from "../kube/base64.ts";
import { timestamp } from "../kube/conditions.ts";
import { quote } from "../kube/go-string.ts";
import { type Identity, identityOf } from "../kube/identity.ts";
import { type JsonObject, jsonEqual, mapValues, objectAt, stringAt, withValue } from "../kube/json.ts";
import { bareObject, controllerOf, controllerReference, stringMapAt, uidOf, withMetadata } from "../kube/metadata.ts";
import type { Client } from "./client.ts";
import { Failure, within } from "./failure.ts";
import type { Reconciliation } from "./reconciliation.ts";

export type SecretData = Record<string, Uint8Array>;

export const CONNECTION_SECRET_TYPE = "connection.crossplane.io/v1alpha1";

export function secretAt(namespace: string | undefined, name: string | undefined): Identity {
  return { apiVersion: "v1", kind: "Secret", namespace: namespace ?? "", name: name ?? "" };
}

export function secretData(secret: JsonObject | undefined): SecretData {
  return mapValues(stringMapAt(secret, "data"), (text) => {
    const decoded = decodeBase64(text);
    if (decoded.error !== undefined) throw new Failure(decoded.error);
    return decoded.bytes;
  });
}

/** Where an object writes its connection details. A namespaced one can only write to its own namespace. */
export function connectionSecretOf(object: JsonObject): Identity | undefined {
  const ref = objectAt(object, "spec", "writeConnectionSecretToRef");
  return ref && secretAt(identityOf(object).namespace || stringAt(ref, "namespace"), stringAt(ref, "name"));
}

export async function connectionDetailsOf(client: Client, object: JsonObject): Promise<SecretData> {
  const ref = connectionSecretOf(object);
  if (ref === undefined) return {};
  const secret = { ...ref, namespace: ref.namespace || (client.fallbackNamespace?.(ref) ?? "") };
  return within("cannot get connection secret of composed resource", async () => secretData(await client.get(secret)));
}

export function checkControllable(secret: JsonObject, xr: JsonObject): void {
  const owner = controllerOf(secret);
  if (owner === undefined && secret.type !== CONNECTION_SECRET_TYPE) {
    throw new Failure(`refusing to modify uncontrolled secret of type ${quote(stringAt(secret, "type") ?? "")}`);
  }
  if (owner && owner.uid !== uidOf(xr))
    throw new Failure(`existing secret is not controlled by UID ${quote(uidOf(xr))}`);
}

/** Writes a legacy XR's connection details to its Secret. */
export async function publishConnection(reconciliation: Reconciliation, details: SecretData): Promise<void> {
  const { xr, controller } = reconciliation;
  const { client, connectionSecretKeys: allowed } = controller;
  const identity = connectionSecretOf(xr);
  if (!controller.legacy || allowed === undefined || identity === undefined) return;

  const entries = Object.entries(details).filter(([key]) => allowed.length === 0 || allowed.includes(key));
  const data = Object.fromEntries(entries.map(([key, bytes]) => [key, encodeBase64(bytes)]));
  const existing = await within("cannot get object", () => client.get(identity));
  if (existing) checkControllable(existing, xr);
  if (existing && jsonEqual(existing.data ?? {}, data)) return;

  // Upstream sends a merge patch, so a key that is no longer desired stays, and is published again on every reconcile.
  const secret = withMetadata(existing ?? bareObject(identity), { ownerReferences: [controllerReference(xr)] });
  client.update({ ...secret, type: CONNECTION_SECRET_TYPE, data: { ...objectAt(existing, "data"), ...data } });
  reconciliation.xr = withValue(xr, ["status", "connectionDetails", "lastPublishedTime"], timestamp(controller.now()));
  reconciliation.emit("Normal", "PublishConnectionSecret", "Successfully published connection details");
}
