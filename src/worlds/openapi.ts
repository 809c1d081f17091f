import { groupOf, type Kind, versionOf } from "../kube/identity.ts";
import { isObject, type Json, type JsonObject, listAt, mapValues, objectAt, own, stringAt } from "../kube/json.ts";

const KINDS = "x-kubernetes-group-version-kind";

function referenceIn(schema: JsonObject): string | undefined {
  // Kubernetes wraps a reference in allOf when the field has a description of its own.
  const refs = [schema, ...listAt(schema, "allOf")].map((part) => stringAt(part, "$ref"));
  return refs.find((ref) => ref !== undefined)?.replace("#/components/schemas/", "");
}

/** Replaces each reference with what it names. One that leads back to itself becomes a bare object. */
function inlined(given: Json, components: JsonObject, visiting: readonly string[]): Json {
  if (!isObject(given)) return given;
  const ref = referenceIn(given);
  if (ref !== undefined && visiting.includes(ref)) return { type: "object" };
  const schema = ref === undefined ? given : (objectAt(components, ref) ?? given);
  const inner = (child: Json): Json => inlined(child, components, ref === undefined ? visiting : [...visiting, ref]);
  return mapValues(schema, (value, key) => {
    if (key === "properties" && isObject(value)) return mapValues(value, inner);
    return key === "items" || key === "additionalProperties" ? inner(value) : value;
  });
}

/** Finds kinds in OpenAPI v3 documents. The first document that has a group and version answers for all of it. */
export function openApiSchemas(documents: readonly JsonObject[]): (kind: Kind) => JsonObject | undefined {
  const find = ({ apiVersion, kind }: Kind): JsonObject | undefined => {
    const inGroup = (entry: Json): boolean =>
      (stringAt(entry, "group") ?? "") === groupOf(apiVersion) && stringAt(entry, "version") === versionOf(apiVersion);
    const components = documents
      .map((document) => objectAt(document, "components", "schemas") ?? {})
      .find((schemas) => Object.values(schemas).some((schema) => listAt(schema, KINDS).some(inGroup)));
    const name = Object.keys(components ?? {}).find((key) => {
      const [only, ...others] = listAt(own(components, key), KINDS);
      return only !== undefined && others.length === 0 && inGroup(only) && stringAt(only, "kind") === kind;
    });
    const schema = components && name !== undefined ? inlined({ $ref: name }, components, []) : undefined;
    return isObject(schema) ? schema : undefined;
  };
  const found = new Map<string, JsonObject | undefined>();
  return (kind) => {
    const key = `${kind.apiVersion} ${kind.kind}`;
    if (!found.has(key)) found.set(key, find(kind));
    return found.get(key);
  };
}
