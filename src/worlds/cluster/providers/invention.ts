import { encodeBase64 } from "../../../kube/base64.ts";
import { isObject, type Json, type JsonObject, listAt, own, type Path, stringAt, valueAt } from "../../../kube/json.ts";
import { allowsField, fieldSchema, itemSchema, type Schema } from "../../../kube/schema/structure.ts";
import { singularOf, wordsOf } from "../../../kube/words.ts";
import type { Invented } from "../../../trace/providers.ts";
import type { Identifiers } from "./identifiers.ts";
import type { Read } from "./reads/trail.ts";
import { plausibleValue } from "./values.ts";

/** The reads of one field, and of the fields within it. */
interface Wanted {
  readonly within: Map<string | number, Wanted>;
  readonly comparedWith: Json[];
}

/** A value that code tests for in order to tell that something is wrong or unfinished. */
const UNHEALTHY =
  /fail|err|pend|ing$|delet|unknown|degrad|unavail|unhealth|inactive|invalid|not|stop|stall|disabl|suspend|false|none|null|progress|\*|^$/i;
/** A healthy resource has no such field. */
const TROUBLE = /\b(?:errors?|failures?|failed|deletion|unavailable|pending|message|reason)\b/;
/** These look like plurals, and are not lists. */
const NO_LIST = /\b(?:tags|labels|annotations|outputs|replicas|instances|bytes|seconds|days|details|settings)$/;
const LONGEST_LIST = 16;

export const isHealthy = (value: Json): boolean =>
  typeof value !== "string" || /^running$/i.test(value) || !UNHEALTHY.test(value);

function wantedBy(reads: readonly Read[]): Wanted {
  const root: Wanted = { within: new Map(), comparedWith: [] };
  for (const { path, comparedWith } of reads) {
    const field = path.reduce((parent, key) => {
      const child: Wanted = parent.within.get(key) ?? { within: new Map(), comparedWith: [] };
      parent.within.set(key, child);
      return child;
    }, root);
    if (comparedWith !== undefined) field.comparedWith.push(comparedWith);
  }
  return root;
}

function typed(value: Json, schema: Schema): Json {
  const choices = listAt(schema, "enum");
  if (choices.length > 0 && !choices.includes(value)) return choices.find(isHealthy) ?? choices[0] ?? value;
  switch (schema?.type) {
    case "string":
      return isObject(value) ? "{}" : String(value);
    case "integer":
    case "number":
      return typeof value === "number" ? value : Number(value) || Math.max(1, Number(schema.minimum ?? 1));
    case "boolean":
      return value !== false;
    case "object":
      return {};
    default:
      return value;
  }
}

/** Gives an object the fields that code reads and that it lacks, as far as its schema allows them. */
export class Invention {
  readonly fields: Invented["fields"][number][] = [];
  private readonly of: Identifiers;
  private readonly referred: (field: string) => readonly string[];

  /** `referred` gives the values that the object's references yield for a field. */
  constructor(of: Identifiers, referred: (field: string) => readonly string[]) {
    this.of = of;
    this.referred = referred;
  }

  complete(object: JsonObject, reads: readonly Read[], schema: Schema): JsonObject {
    const whole = this.filled(object, wantedBy(reads), [], schema);
    return isObject(whole) ? whole : object;
  }

  private filled(given: Json | undefined, wanted: Wanted, path: Path, schema: Schema): Json | undefined {
    const keys = [...wanted.within.keys()];
    const names = keys.filter((key) => typeof key === "string");
    const guess = names.length > 0 ? "object" : keys.length > 0 || this.soundsLikeList(path) ? "array" : "scalar";
    const type =
      given === undefined ? (schema?.type ?? guess) : isObject(given) ? "object" : Array.isArray(given) && "array";
    if (type === "array") return this.list(Array.isArray(given) ? given : [], wanted, path, itemSchema(schema), given);
    if (type !== "object" || (given === undefined && names.length === 0))
      return given ?? this.leaf(wanted, path, schema);
    let object = isObject(given) ? given : {};
    for (const [key, inner] of wanted.within) {
      if (typeof key !== "string" || !allowsField(schema, key) || !this.isPlausible(key)) continue;
      const value = this.filled(own(object, key) ?? undefined, inner, [...path, key], fieldSchema(schema, key));
      if (value !== undefined && value !== own(object, key)) object = { ...object, [key]: value };
    }
    return given === undefined && Object.keys(object).length === 0 ? undefined : object;
  }

  /** What is read of the first item is taken to be read of each, since a loop's item counts as the first. */
  private list(items: readonly Json[], wanted: Wanted, path: Path, schema: Schema, given: Json | undefined): Json {
    const indexes = [...wanted.within.keys()].filter((key) => typeof key === "number");
    if (given !== undefined && indexes.length === 0) return given;
    const referred = this.referred(String(path.at(-1))).length;
    const needed = Math.min(LONGEST_LIST, Math.max(referred, 1, ...indexes.map((index) => index + 1)));
    return Array.from({ length: given === undefined ? needed : items.length }, (_, i) => {
      const inner = wanted.within.get(i) ?? wanted.within.get(0) ?? { ...wanted, within: new Map() };
      return this.filled(items[i], inner, [...path, i], schema) ?? {};
    });
  }

  private leaf({ comparedWith }: Wanted, path: Path, schema: Schema): Json {
    const key = String(path.findLast((each) => typeof each === "string"));
    const last = path.at(-1);
    const words = wordsOf(key).map((word, i, all) => (i === all.length - 1 && singularOf(word)) || word);
    const plausible = plausibleValue(this.of, words, path.join("."));
    // A number that code compares with is more often a bound than the value awaited.
    const awaited = comparedWith.find((each) => isHealthy(each) && each !== 0);
    const guess = comparedWith.includes(0) && typeof plausible !== "number" ? 1 : plausible;
    const value = typed(this.referred(key)[typeof last === "number" ? last : 0] ?? awaited ?? guess, schema);
    const isSecretData = path.at(-2) === "data" && this.wrapsSecret;
    this.fields.push({ path, value: isSecretData ? encodeBase64(String(value)) : value });
    return this.fields.at(-1)?.value ?? value;
  }

  private get wrapsSecret(): boolean {
    return stringAt(this.of.object, "spec", "forProvider", "manifest", "kind") === "Secret";
  }

  private soundsLikeList(path: Path): boolean {
    const key = path.at(-1);
    const words = typeof key === "string" && !path.includes("data") ? wordsOf(key) : [];
    return singularOf(words.at(-1) ?? "") !== undefined && !NO_LIST.test(words.join(" "));
  }

  /** Code that copes with IPv6 reads its fields of every network, but only one that asks for IPv6 has them. */
  private isPlausible(key: string): boolean {
    if (TROUBLE.test(wordsOf(key).join(" "))) return false;
    const asked = Object.entries(Object(valueAt(this.of.object, "spec", "forProvider")));
    return !/ipv6/i.test(key) || asked.some(([name, value]) => /ipv6/i.test(`${name} ${value}`) && value !== false);
  }
}
