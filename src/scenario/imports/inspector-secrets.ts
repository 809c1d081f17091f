import { encodeBase64 } from "../../kube/base64.ts";
import { identityOf } from "../../kube/identity.ts";
import { type JsonObject, mapValues, objectAt, stringAt, withValue } from "../../kube/json.ts";
import type { ResourceJson } from "../../protocol/messages.ts";
import { PLACEHOLDER } from "../sharing/secret.ts";

/** What Crossplane logs in place of a secret value. In a Secret's `data` it is not even base64. */
const LOGGED = ["**REDACTED**", encodeBase64("**REDACTED**")];

export const PLACEHOLDER_NOTE = `Crossplane does not log secret values, so each is the placeholder ${PLACEHOLDER} here, in base64 under data.`;

export function isPlaceholderIn(text: string): boolean {
  return text.includes(encodeBase64(PLACEHOLDER));
}

export function withValidData(object: JsonObject): JsonObject {
  const data = object.kind === "Secret" ? objectAt(object, "data") : undefined;
  if (!data) return object;
  return {
    ...object,
    data: mapValues(data, (value) => (LOGGED.includes(String(value)) ? encodeBase64(PLACEHOLDER) : value)),
  };
}

/** An observed resource, and the Secret from which Crossplane reads its connection details. */
export function withConnectionSecret({ resource = {}, connectionDetails = {} }: ResourceJson): {
  object: JsonObject;
  secrets: JsonObject[];
} {
  if (Object.keys(connectionDetails).length === 0) return { object: resource, secrets: [] };
  const own = identityOf(resource);
  const written = objectAt(resource, "spec", "writeConnectionSecretToRef");
  const name = stringAt(written, "name") ?? `${own.name}-connection`;
  const namespace = own.namespace || (stringAt(written, "namespace") ?? "default");
  const reference = { name, ...(!own.namespace && { namespace }) };
  return {
    object: written ? resource : withValue(resource, ["spec", "writeConnectionSecretToRef"], reference),
    secrets: [{ apiVersion: "v1", kind: "Secret", metadata: { namespace, name }, data: connectionDetails }],
  };
}
