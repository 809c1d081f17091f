import { encodeBase64 } from "../../../kube/base64.ts";
import {
  isObject,
  type Json,
  type JsonObject,
  listAt,
  objectAt,
  own,
  type Path,
  stringAt,
  valueAt,
} from "../../../kube/json.ts";
import { allowsField, fieldSchema, itemSchema, type Schema } from "../../../kube/schema/structure.ts";
import { singularOf, wordsOf } from "../../../kube/words.ts";
import type { Invented } from "../../../trace/providers.ts";
import type { Identifiers } from "./identifiers.ts";
import { isTelling, plausibleValue } from "./values.ts";
import { conditionTypes, fieldsByName, isHealthy, typed, type Wanted } from "./wanted.ts";

/** A healthy resource has no such field. */
const TROUBLE = /\b(?:errors?|failures?|failed|deletion|unavailable|pending|message|reason)\b/;
/** These look like plurals, and are not lists. */
const NO_LIST = /\b(?:tags|labels|annotations|outputs|replicas|instances|bytes|seconds|days|details|settings)$/;
const LONGEST_LIST = 16;

/** The keys of a map that code only loops over: the names of what the spec lists, or else any. */
function keysLike(asked: Json | undefined): string[] {
  const nameOf = (item: Json): string[] =>
    [stringAt(item, "name") ?? stringAt(item, "path") ?? stringAt(item) ?? []].flat();
  const keys = Array.isArray(asked) ? asked.flatMap(nameOf) : Object.keys(objectAt(asked) ?? {});
  return keys.length > 0 ? keys : ["example"];
}

const keyOf = (path: Path): string => String(path.findLast((each) => typeof each === "string"));

const singularWords = (path: Path): string[] =>
  wordsOf(keyOf(path)).map((word, i, all) => (i === all.length - 1 && singularOf(word)) || word);

function soundsLikeList(path: Path): boolean {
  const key = path.at(-1);
  const words = typeof key === "string" && !path.includes("data") ? wordsOf(key) : [];
  return singularOf(words.at(-1) ?? "") !== undefined && !NO_LIST.test(words.join(" "));
}

/** The type of a field that no schema describes. */
function guessedType({ within, shapes }: Wanted, path: Path): string {
  const keys = [...within.keys()];
  if (shapes.has("json") || shapes.has("base64")) return "string";
  if (keys.some((key) => typeof key === "string")) return "object";
  const isMany = keys.length > 0 || soundsLikeList(path);
  // Code gives an empty dictionary as the default of all sorts of things.
  const isOneValue = !soundsLikeList(path) && isTelling(singularWords(path)) && !within.get(0)?.within.size;
  if (shapes.has("object") && !shapes.has("array")) return isOneValue ? "scalar" : "object";
  if (shapes.has("number") && keys.length === 0) return "number";
  return isMany || shapes.has("array") ? "array" : "scalar";
}

/** Gives an object the fields that code reads and that it lacks, as far as its schema allows them. */
export class Invention {
  readonly fields: Invented["fields"][number][] = [];
  private readonly of: Identifiers;
  private readonly referred: (field: string) => readonly string[];
  private readonly xrSchema: Schema;

  /** `referred` gives the values that the object's references yield for a field. */
  constructor(of: Identifiers, referred: (field: string) => readonly string[], xrSchema: Schema) {
    this.of = of;
    this.referred = referred;
    this.xrSchema = xrSchema;
  }

  complete(object: JsonObject, wanted: Wanted, schema: Schema): JsonObject {
    const whole = this.filled(object, wanted, [], schema);
    return isObject(whole) ? whole : object;
  }

  private filled(given: Json | undefined, wanted: Wanted, path: Path, declared: Schema): Json | undefined {
    if (path.at(-1) === "conditions") return given ?? this.noted(path, this.conditions(wanted));
    const reached = this.reached(path);
    if (reached !== undefined) return reached === given ? given : this.noted(path, typed(reached, declared));
    if (given !== undefined && typeof given !== "object") return given;

    const schema = declared ?? this.borrowedSchema(wanted, path);
    const givenType = given === undefined ? undefined : isObject(given) ? "object" : "array";
    const type = givenType ?? schema?.type ?? guessedType(wanted, path);
    if (type === "array") return this.list(Array.isArray(given) ? given : undefined, wanted, path, itemSchema(schema));
    if (type !== "object") return this.leaf(wanted, path, schema ?? { type });
    return this.object(isObject(given) ? given : undefined, wanted, path, schema);
  }

  private object(given: JsonObject | undefined, { within }: Wanted, path: Path, schema: Schema): Json | undefined {
    if (given === undefined && within.size === 0) return this.noted(path, {});
    let object = given ?? {};
    const looped = given === undefined && within.size === 1 ? within.get(0) : undefined;
    for (const [key, inner] of looped ? keysLike(this.asked(path)).map((each) => [each, looped] as const) : within) {
      if (typeof key !== "string" || !allowsField(schema, key) || !this.isPlausible(key)) continue;
      const value = this.filled(own(object, key) ?? undefined, inner, [...path, key], fieldSchema(schema, key));
      if (value !== undefined && value !== own(object, key)) object = { ...object, [key]: value };
    }
    return given === undefined && Object.keys(object).length === 0 ? undefined : object;
  }

  /** What is read of the first item is taken to be read of each, since a loop's item counts as the first. */
  private list(given: Json[] | undefined, wanted: Wanted, path: Path, schema: Schema): Json {
    const indexes = [...wanted.within.keys()].filter((key) => typeof key === "number");
    if (given !== undefined && indexes.length === 0) return given;
    const referred = this.referred(keyOf(path)).length;
    const needed = Math.min(LONGEST_LIST, Math.max(referred, 1, ...indexes.map((index) => index + 1)));
    const length = given?.length ?? Math.max(needed, listAt(this.asked(path)).length);
    const plain: Wanted = { within: new Map(), comparedWith: wanted.comparedWith, shapes: new Set() };
    return Array.from({ length }, (_, i) => {
      const inner = wanted.within.get(i) ?? wanted.within.get(0) ?? plain;
      return this.filled(given?.[i], inner, [...path, i], schema) ?? {};
    });
  }

  private leaf(wanted: Wanted, path: Path, schema: Schema): Json {
    const { comparedWith, shapes } = wanted;
    if (shapes.has("json"))
      return this.noted(path, this.encoded(JSON.stringify(this.document(wanted, path)), wanted, path));
    const last = path.at(-1);
    const plausible = plausibleValue(this.of, singularWords(path), path.join("."));
    // A number that code compares with is more often a bound than the value awaited.
    const awaited = comparedWith.find((each) => isHealthy(each) && each !== 0);
    const guess = comparedWith.includes(0) && typeof plausible !== "number" ? 1 : plausible;
    const referred = this.referred(keyOf(path))[typeof last === "number" ? last : 0];
    const value = referred ?? awaited ?? stringAt(this.asked(path)) ?? guess;
    return this.noted(path, this.encoded(typed(value, schema), wanted, path));
  }

  /** What a string holds that code parses. */
  private document(wanted: Wanted, path: Path): Json {
    const inner = new Invention(this.of, this.referred, undefined);
    return inner.filled(undefined, { ...wanted, shapes: new Set(["object"]) }, [...path, "parsed"], undefined) ?? {};
  }

  private encoded(value: Json, { shapes }: Wanted, path: Path): Json {
    const isSecretData = path.at(-2) === "data" && stringAt(this.manifest, "kind") === "Secret";
    return isSecretData || shapes.has("base64") ? encodeBase64(String(value)) : value;
  }

  private conditions(wanted: Wanted): Json {
    return [...new Set(["Ready", ...conditionTypes(wanted)])].map((type) => ({ type, status: "True", reason: type }));
  }

  private noted(path: Path, value: Json): Json {
    this.fields.push({ path, value });
    return value;
  }

  private get manifest(): JsonObject | undefined {
    return objectAt(this.of.object, "spec", "forProvider", "manifest");
  }

  /** The spec's field at the same path: `status.accounts` reports on each of `spec.accounts`. */
  private asked([, ...path]: Path): Json | undefined {
    return valueAt(this.of.object, "spec", ...path);
  }

  /** An operator reports that it has reached what its spec asks for: `readyInstances` is `instances`. */
  private reached(path: Path): number | undefined {
    if (path.at(-2) !== "status") return undefined;
    const object = path.length === 2 ? this.of.object : this.manifest;
    const key = keyOf(path);
    const asked = key.replace(/^(?:ready|available|updated|current|desired)([A-Z])/, (_, first) => first.toLowerCase());
    const value =
      key === "observedGeneration" ? valueAt(object, "metadata", "generation") : valueAt(object, "spec", asked);
    return typeof value === "number" ? value : undefined;
  }

  /** The XRD would refuse the XR's status if a value that is passed on to it had another type. */
  private borrowedSchema({ within, shapes, destination }: Wanted, path: Path): Schema {
    if (within.size > 0 || destination) return within.size > 0 ? undefined : destination;
    const namesake = shapes.size === 0 && this.xrSchema && fieldsByName(this.xrSchema).get(String(path.at(-1)));
    const isMany = namesake && (namesake.type === "array" || namesake.type === "object");
    return namesake && (!isMany || soundsLikeList(path)) ? namesake : undefined;
  }

  /** Code that copes with IPv6 reads its fields of every network, but only one that asks for IPv6 has them. */
  private isPlausible(key: string): boolean {
    if (TROUBLE.test(wordsOf(key).join(" "))) return false;
    if (key === "manifest") return this.manifest !== undefined;
    if (!/ipv6/i.test(key)) return true;
    const asked = Object.entries(objectAt(this.of.object, "spec", "forProvider") ?? {});
    return asked.some(([name, value]) => /ipv6/i.test(`${name} ${value}`) && value !== false);
  }
}
