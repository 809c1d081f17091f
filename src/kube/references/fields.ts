import { groupOf } from "../identity.ts";
import { isObject, type Json, type JsonObject, objectAt, own, type Path, stringAt, valueAt } from "../json.ts";
import { type Labels, stringMapAt } from "../metadata.ts";
import { fieldSchema, itemSchema, PRESERVE, type Schema } from "../schema/structure.ts";

/** A managed resource's `…Ref` or `…Selector` field, or an item of its `…Refs`. */
export interface Reference {
  readonly path: Path;
  /** The field's name without that ending, such as `vpcId`. */
  readonly stem: string;
  readonly namespace?: string;
  /** Absent for a selector. */
  readonly name?: string;
  readonly labels: Labels;
  readonly sameController: boolean;
  /** False when it is optional, or when the field that it would fill is set. */
  readonly blocks: boolean;
  /** The kind that its description in the CRD names. */
  readonly kind?: string;
}

const REF_KEYS = new Set(["name", "namespace", "policy"]);
const SELECTOR_KEYS = new Set(["matchLabels", "matchControllerRef", "namespace", "policy"]);

/** These hold other people's objects, whose references no provider resolves. */
const FOREIGN = new Set(["manifest", "values", "tags", "labels", "annotations"]);
/** These providers resolve no references, and their resources hold whatever their author likes. */
const FREE_FORM = /^(?:nop|tf|opentofu|http|helm|kubernetes|ansible)\.(?:m\.)?(?:crossplane|upbound)\.io\//;
const NOT_A_RESOURCE = /(?:secret|configMap|^node|^pod|^label|^namespace)$/i;

const DESCRIBED_KIND = /^(?:References? to|Selector for) (?:an? )?(?:list of )?(\w+) (?:in \w+ )?to populate/;

function referenceAt(value: Json, path: Path, stem: string, parent: JsonObject, schema: Schema): Reference[] {
  const isSelector = String(path.at(-1)).endsWith("Selector");
  const name = stringAt(value, "name");
  if (!isObject(value) || (name === undefined && !isSelector)) return [];
  if (!Object.keys(value).every((key) => (isSelector ? SELECTOR_KEYS : REF_KEYS).has(key))) return [];
  const fills = isSelector ? ["", "s", "Ref", "Refs", "sRefs"] : ["", "s"];
  const isFilled = fills.some((ending) => String(own(parent, stem + ending) ?? "") !== "");
  const skipped = isFilled && stringAt(value, "policy", "resolve") !== "Always";
  if (skipped && isSelector) return [];
  return [
    {
      path,
      stem,
      name,
      namespace: stringAt(value, "namespace"),
      labels: stringMapAt(value, "matchLabels"),
      sameController: value.matchControllerRef === true,
      blocks: !skipped && stringAt(value, "policy", "resolution") !== "Optional",
      kind: DESCRIBED_KIND.exec(stringAt(schema, "description") ?? "")?.[1],
    },
  ];
}

function referencesIn(value: Json | undefined, path: Path, schema: Schema): Reference[] {
  if (Array.isArray(value)) return value.flatMap((item, i) => referencesIn(item, [...path, i], itemSchema(schema)));
  if (!isObject(value) || (schema?.[PRESERVE] === true && path.length > 2)) return [];
  return Object.entries(value).flatMap(([key, child]) => {
    if (typeof child !== "object" || FOREIGN.has(key)) return [];
    const [here, inner] = [[...path, key], fieldSchema(schema, key)];
    const stem = /^(.+?)(?:Refs?|Selector)$/.exec(key)?.[1];
    if (stem === undefined) return referencesIn(child, here, inner);
    if (NOT_A_RESOURCE.test(stem)) return [];
    return Array.isArray(child)
      ? child.flatMap((item, i) => referenceAt(item, [...here, i], stem, value, inner))
      : referenceAt(child, here, stem, value, inner);
  });
}

/** A managed resource with nothing to set may leave `forProvider` out. */
export function isManaged(object: JsonObject): boolean {
  const has = (key: string): boolean => objectAt(object, "spec", key) !== undefined;
  const group = groupOf(stringAt(object, "apiVersion") ?? "");
  if (has("forProvider") || has("initProvider")) return true;
  return has("providerConfigRef") && /\.crossplane\.io$|(?<!platform)\.upbound\.io$/.test(group);
}

/** `schema` is the whole object's. */
export function referencesOf(object: JsonObject, schema?: Schema): Reference[] {
  if (FREE_FORM.test(stringAt(object, "apiVersion") ?? "")) return [];
  return ["forProvider", "initProvider"].flatMap((part) =>
    referencesIn(valueAt(object, "spec", part), ["spec", part], fieldSchema(fieldSchema(schema, "spec"), part)),
  );
}

/** What a reference asks for, as a phrase. */
export function wantedBy({ name, labels, sameController }: Reference): string {
  if (name !== undefined) return `named ${JSON.stringify(name)}`;
  const pairs = Object.entries(labels).map(([key, value]) => `${key}=${value}`);
  const withLabels = pairs.length > 0 ? [`with the label${pairs.length > 1 ? "s" : ""} ${pairs.join(", ")}`] : [];
  return [...(sameController ? ["of the same XR"] : []), ...withLabels].join(" ") || "of any name";
}
