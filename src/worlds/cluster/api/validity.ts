import { Failure } from "../../../crossplane/failure.ts";
import { decodeBase64 } from "../../../kube/base64.ts";
import { quote } from "../../../kube/go-string.ts";
import { identityOf } from "../../../kube/identity.ts";
import { type JsonObject, jsonEqual, objectAt } from "../../../kube/json.ts";
import { groupKind, isSubdomain, labelsOf, ownersOf, stringMapAt } from "../../../kube/metadata.ts";
import { validate } from "../../../kube/schema/validate.ts";
import type { KindInfo } from "./catalog.ts";

const WORD = /^[A-Za-z0-9](?:[\w.-]*[A-Za-z0-9])?$/;
const CHARACTERS = "consist of alphanumeric characters, '-', '_' or '.'";
const ENDS = "and must start and end with an alphanumeric character";

function isQualifiedName(key: string): boolean {
  const [name = "", prefix, ...rest] = key.split("/").reverse();
  return rest.length === 0 && (prefix === undefined || isSubdomain(prefix)) && name.length <= 63 && WORD.test(name);
}

function* metadataFaults(object: JsonObject, info: KindInfo): Generator<string> {
  const invalid = (field: string, value: string, rule: string): string =>
    `metadata.${field}: Invalid value: ${quote(value)}: ${rule}`;
  const { name } = identityOf(object);
  if (!info.native && !isSubdomain(name)) {
    yield invalid(
      "name",
      name,
      "a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, '-' or '.'",
    );
  }
  for (const [key, value] of Object.entries(labelsOf(object))) {
    if (!isQualifiedName(key)) yield invalid("labels", key, `name part must ${CHARACTERS}, ${ENDS}`);
    if (value.length > 63) yield invalid("labels", value, "must be no more than 63 bytes");
    if (value !== "" && !WORD.test(value))
      yield invalid("labels", value, `a valid label must be an empty string or ${CHARACTERS}, ${ENDS}`);
  }
  for (const key of Object.keys(stringMapAt(object, "metadata", "annotations"))) {
    if (!isQualifiedName(key.toLowerCase())) yield invalid("annotations", key, `name part must ${CHARACTERS}, ${ENDS}`);
  }
  const [first, second] = ownersOf(object).filter(({ controller }) => controller === true);
  if (first && second) {
    const found = `Found "true" in references for ${first.kind}/${first.name} and ${second.kind}/${second.name}`;
    yield `metadata.ownerReferences: Invalid value: ${JSON.stringify(ownersOf(object))}: Only one reference can have Controller set to true. ${found}`;
  }
}

function* dataFaults(object: JsonObject, before: JsonObject | undefined): Generator<string> {
  for (const key of Object.keys(objectAt(object, "data") ?? {})) {
    if (!/^[\w.-]+$/.test(key))
      yield `data[${key}]: Invalid value: ${quote(key)}: a valid config key must ${CHARACTERS}`;
  }
  if (before && before.type !== object.type)
    yield `type: Invalid value: ${quote(String(object.type))}: field is immutable`;
  for (const field of before?.immutable === true ? ["immutable", "data", "binaryData"] : []) {
    if (!jsonEqual(before?.[field], object[field]))
      yield `${field}: Forbidden: field is immutable when \`immutable\` is set`;
  }
}

function faultsOf(object: JsonObject, info: KindInfo, before?: JsonObject): string[] {
  const holdsData = object.apiVersion === "v1" && (object.kind === "ConfigMap" || object.kind === "Secret");
  const broken = validate(object, info.schema).map(({ message }) => message);
  return [...metadataFaults(object, info), ...(holdsData ? dataFaults(object, before) : []), ...broken];
}

/** Refuses a write that makes an object invalid. As in Kubernetes, what was already wrong is let through. */
export function checkValid(object: JsonObject, before: JsonObject | undefined, info: KindInfo): void {
  const identity = identityOf(object);
  const encoded = identity.apiVersion === "v1" && identity.kind === "Secret" ? stringMapAt(object, "data") : {};
  for (const text of Object.values(encoded)) {
    const { error } = decodeBase64(text);
    if (error === undefined) continue;
    throw new Failure(
      `failed to convert new object (${identity.namespace}/${identity.name}; /v1, Kind=Secret) to proper version: unable to convert unstructured object to /v1, Kind=Secret: ${error}`,
    );
  }
  const faults = faultsOf(object, info, before);
  const old = new Set(before && faults.length > 0 ? faultsOf(before, info) : []);
  const added = faults.filter((fault) => !old.has(fault));
  if (added.length === 0) return;
  const causes = added.length > 1 ? `[${added.join(", ")}]` : added[0];
  throw new Failure(`${groupKind(identity)} ${quote(identity.name)} is invalid: ${causes}`, "invalid");
}
