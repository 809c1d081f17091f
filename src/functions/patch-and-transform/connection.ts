import { encodeBase64 } from "../../kube/base64.ts";
import { getField } from "../../kube/field-path/access.ts";
import { bytesOf } from "../../kube/go-string.ts";
import { identityOf } from "../../kube/identity.ts";
import { isObject, type JsonObject, mapValues, own, stringAt, valueAt } from "../../kube/json.ts";
import type { Resource } from "../../protocol/messages.ts";
import type { PatchNote } from "../../trace/notes.ts";
import { Fault } from "../sdk/fault.ts";
import { marshalJson } from "../sdk/go-value.ts";
import type { ConnectionDetail } from "./input.ts";
import { runPatch } from "./patch.ts";
import type { Plan } from "./plan.ts";
import { combines, SECRET_ROUTES, typeOf } from "./routes.ts";
import { Draft } from "./write.ts";

type SecretReference = { readonly name: string; readonly namespace: string };

/** Undefined when the source is missing or its path is bad, which upstream passes over in silence. */
export function connectionValue(detail: ConnectionDetail, observed: Resource): Uint8Array | undefined {
  if (detail.type === "FromValue") return bytesOf(detail.value ?? "");
  if (detail.type !== "FromFieldPath") return own(observed.connectionDetails, detail.fromConnectionSecretKey ?? "");
  const { value } = getField(observed.resource ?? {}, detail.fromFieldPath ?? "");
  return value === undefined ? undefined : bytesOf(typeof value === "string" ? value : marshalJson(value));
}

export function secretKeyOf(xr: JsonObject): string {
  return `${identityOf(xr).name}-connection-secret`;
}

/** The Secret that stands in for connection details, which a v2 XR does not have. */
export function connectionSecret(
  plan: Plan,
  xr: JsonObject,
  details: Readonly<Record<string, Uint8Array>>,
  notes: PatchNote[],
): JsonObject {
  const named = Object.entries(patchedReference(plan, xr, notes)).filter(([, value]) => value !== "");
  return {
    apiVersion: "v1",
    kind: "Secret",
    ...(named.length > 0 && { metadata: Object.fromEntries(named) }),
    data: mapValues(details, (bytes) => encodeBase64(bytes)),
    type: "connection.crossplane.io/v1alpha1",
  };
}

function baseReference({ input }: Plan, xr: JsonObject): SecretReference {
  const declared = valueAt(xr, "spec", "writeConnectionSecretToRef");
  if (declared === null || isObject(declared)) {
    const [name, namespace] = [declared?.name ?? "", declared?.namespace ?? ""];
    if (typeof name === "string" && typeof namespace === "string") return { name, namespace };
  }
  const { name = "", namespace = "" } = input.writeConnectionSecretToRef ?? {};
  if (name !== "" || namespace !== "") return { name, namespace };
  const identity = identityOf(xr);
  return { name: `${identity.name}-connection`, namespace: identity.namespace };
}

/** These patches are never validated. An optional one forgives any fault, and a Combine one forgives none. */
function patchedReference(plan: Plan, xr: JsonObject, notes: PatchNote[]): SecretReference {
  const base = baseReference(plan, xr);
  const target = new Draft({ apiVersion: "v1", kind: "SecretReference", ...base });
  const call = { resource: secretKeyOf(xr), source: xr, target, regexps: plan.regexps };
  const context = "cannot generate connection secret reference: cannot apply connection secret patches";
  for (const [index, placed] of plan.secretPatches.entries()) {
    const { patch, path } = placed;
    const which = `patch type ${typeOf(patch)} at index ${index}`;
    const route = SECRET_ROUTES.get(typeOf(patch));
    if (!route) throw new Fault(`${context}: unsupported ${which}`, [...path, "type"]);
    const { note, fault } = runPatch({ ...call, placed, index, route });
    notes.push(note);
    const forgiving = !combines(patch) && (patch.policy?.fromFieldPath ?? "Optional") === "Optional";
    if (fault && (fault.kind === "crash" || !forgiving)) throw fault.wrapped(`${context}: cannot apply ${which}`, path);
  }
  const patched = target.toJson();
  return { name: stringAt(patched, "name") ?? base.name, namespace: stringAt(patched, "namespace") ?? base.namespace };
}
