import { Failure } from "../crossplane/failure.ts";
import { quote } from "../kube/go-string.ts";
import { groupOf, type Kind, versionOf } from "../kube/identity.ts";
import { isObject, type Json, type JsonObject, listAt, mapValues, objectAt, own, stringAt } from "../kube/json.ts";

const COMPONENTS = "#/components/schemas/";
const KINDS = "x-kubernetes-group-version-kind";

function referenceIn(schema: JsonObject): string | undefined {
  // Kubernetes wraps a reference in allOf when the field has a description of its own.
  const refs = [schema, ...listAt(schema, "allOf")].map((part) => stringAt(part, "$ref"));
  return refs.find((ref) => ref !== undefined)?.replace(COMPONENTS, "");
}

/** The keywords that Go's schema type leaves out when they are false or empty. */
const OMITTED_WHEN_EMPTY =
  /^(?:description|title|format|pattern|nullable|uniqueItems|readOnly|exclusiveM(?:ax|in)imum|required|enum|properties|(?:all|any|one)Of)$/;

function isOmitted(key: string, value: Json): boolean {
  if (value === null) return key === "default" || key === "example" || OMITTED_WHEN_EMPTY.test(key);
  return (!value || (typeof value === "object" && Object.keys(value).length === 0)) && OMITTED_WHEN_EMPTY.test(key);
}

function mapSubschemas(schema: JsonObject, inner: (child: Json) => Json): JsonObject {
  const kept = Object.fromEntries(Object.entries(schema).filter(([key, value]) => !isOmitted(key, value)));
  return mapValues(kept, (value, key) => {
    if (key === "properties" && isObject(value)) return mapValues(value, inner);
    if (/^(?:all|any|one)Of$/.test(key) && Array.isArray(value)) return value.map(withoutEmpty);
    if (key === "not") return withoutEmpty(value);
    return key === "items" || key === "additionalProperties" ? inner(value) : value;
  });
}

function withoutEmpty(schema: Json): Json {
  return isObject(schema) ? mapSubschemas(schema, withoutEmpty) : schema;
}

/** Replaces each reference with what it names. One that leads back to itself becomes a bare object. */
function inlined(given: Json, components: JsonObject, visiting: readonly string[]): Json {
  if (!isObject(given)) return given;
  const ref = referenceIn(given);
  if (ref !== undefined && visiting.includes(ref)) return { type: "object" };
  const schema = ref === undefined ? given : objectAt(components, ref);
  if (schema === undefined) {
    const cause = `cannot resolve Ref ${quote(COMPONENTS + ref)}: schema not found`;
    throw new Failure(`cannot flatten schema references: internal error: ${cause}`);
  }
  const path = ref === undefined ? visiting : [...visiting, ref];
  return mapSubschemas(schema, (child) => inlined(child, components, path));
}

type Lookup = (kind: Kind) => JsonObject | undefined;

/**
 * Finds kinds in OpenAPI v3 documents. The first document that has a group and version answers for all of it. A
 * reference to nothing is a `Failure`.
 */
export function schemaFetcher(documents: readonly JsonObject[]): Lookup {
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

/** For readers other than Crossplane, to whom a schema that cannot be resolved is just unknown. */
export function openApiSchemas(documents: readonly JsonObject[]): Lookup {
  const lookUp = schemaFetcher(documents);
  return (kind) => {
    try {
      return lookUp(kind);
    } catch (error) {
      if (error instanceof Failure) return undefined;
      throw error;
    }
  };
}
