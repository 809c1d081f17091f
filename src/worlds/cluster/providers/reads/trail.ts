import type { Json, Path } from "../../../../kube/json.ts";

/** How code treats a value, which is all there is to go by where no CRD gives its type. */
export type Shape = "object" | "array" | "number" | "base64" | "json";

/** A field of a composed resource that code reads: under `status` or `spec`, or a key under `connectionDetails`. */
export interface Read {
  /** The resource's name in the desired state, where `*` stands for any text. */
  readonly resource: string;
  readonly path: Path;
  /** A literal that the code compares the field with. */
  readonly comparedWith?: Json;
  readonly shape?: Shape;
  /** The field of the XR that a patch copies it to, unchanged. */
  readonly copiedTo?: Path;
}

/**
 * How far into the request an expression has got. `unknown` is the request itself or a parameter, which may be any part
 * of it, and `other` is known to be no part of a composed resource.
 */
type Place =
  | { readonly at: "unknown"; readonly name?: string }
  | { readonly at: "unknown status"; readonly name?: string }
  | { readonly at: "other" | "observed" | "req" | "resources" | "collections" | "connections" | "resource name" }
  | { readonly at: "connection lists" }
  | { readonly at: "self"; readonly resource: string }
  | { readonly at: "resource"; readonly resource: string; readonly path: Path }
  | { readonly at: "empty"; readonly shape: Shape }
  | { readonly at: "function"; readonly start: number }
  | { readonly at: "literal"; readonly value: string | number };

/** A place, kept under these keys of a dictionary or list that the code built. */
export interface Trail {
  readonly place: Place;
  readonly under: Path;
  readonly id: string;
}

/** All that an expression may stand for. */
export type Value = readonly Trail[];

/** An item of a list, or a key that is only known at run time. */
type Key = string | number | undefined;

const MOST_TRAILS = 200;
const LONGEST_PATH = 12;
const MOST_KEYS = 24;
const INDEX_NAME = /^\$?_*(?:[ijn]|\w*idx|\w*index)?$/i;

const trail = (place: Place, under: Path = []): Trail => ({ place, under, id: JSON.stringify([place, under]) });

export const placed = (place: Place): Value => [trail(place)];
export const UNKNOWN = placed({ at: "unknown" });
export const OTHER = placed({ at: "other" });
export const literal = (value: string | number): Value => placed({ at: "literal", value });
export const empty = (shape: Shape): Value => placed({ at: "empty", shape });

const resourceAt = (resource: string, ...path: Path): Place => ({ at: "resource", resource, path });

/** What the languages call the parts of a request. */
const REQUEST_PARTS = new Map<string, Place>([
  ["observed", { at: "observed" }],
  ["observedResources", { at: "resources" }],
  ["ocds", { at: "resources" }],
  ["req", { at: "req" }],
  ["resource", resourceAt("*")],
  ["Resource", resourceAt("*")],
  ["atProvider", resourceAt("*", "status", "atProvider")],
  ["connectionDetails", resourceAt("*", "connectionDetails")],
  ["ConnectionDetails", resourceAt("*", "connectionDetails")],
]);
const NOT_COMPOSED = /^(?:[do]xr|dcds|desired|composite|context|ctx|environment|spec|(?:extra|required)_?resources)$/i;

const HCL_PARTS = new Map<Key, Place>([
  ["resource", { at: "resources" }],
  ["resources", { at: "collections" }],
  ["connection", { at: "connections" }],
  ["connections", { at: "connection lists" }],
]);

function intoResource({ resource, path }: Extract<Place, { at: "resource" }>, key: Key): Place | undefined {
  if (key === undefined || path.length >= LONGEST_PATH) return undefined;
  if (path.length > 0) return String(key).includes("*") ? undefined : resourceAt(resource, ...path, key);
  if (key === "resource" || key === "Resource") return resourceAt(resource);
  if (key === "status" || key === "spec") return resourceAt(resource, key);
  return /^connectionDetails$/i.test(String(key)) ? resourceAt(resource, "connectionDetails") : undefined;
}

/** HCL's collections are lists, whose members' names are only known at run time. */
function into(place: Place, key: Key): Value {
  const name = typeof key === "string" ? key : undefined;
  const or = (next: Place | undefined): Value => (next ? placed(next) : OTHER);
  switch (place.at) {
    case "unknown":
      if (name === "status") return placed({ at: "unknown status", name: place.name });
      return NOT_COMPOSED.test(name ?? "") ? OTHER : placed(REQUEST_PARTS.get(name ?? "") ?? { at: "unknown", name });
    case "unknown status":
      if (name === "atProvider") return placed(resourceAt("*", "status", name));
      return or(place.name && name ? resourceAt(place.name, "status", name) : undefined);
    case "observed":
      return or(name === "resources" ? { at: "resources" } : undefined);
    case "req":
      return name === "observed" ? placed({ at: "observed" }) : or(HCL_PARTS.get(name));
    case "resources":
      return placed(resourceAt(name ?? "*"));
    case "connections":
      return placed(resourceAt(name ?? "*", "connectionDetails"));
    case "collections":
      return kept(0, placed(resourceAt("*")));
    case "connection lists":
      return kept(0, placed(resourceAt("*", "connectionDetails")));
    case "self": {
      const part = HCL_PARTS.get(name);
      return part ? into(part, place.resource) : OTHER;
    }
    case "resource":
      return or(intoResource(place, key));
    default:
      return OTHER;
  }
}

export function union(...values: readonly Value[]): Value {
  if (values.length === 1) return values[0] ?? OTHER;
  const distinct = [...new Map(values.flat().map((each) => [each.id, each])).values()];
  if (distinct.length <= MOST_TRAILS) return distinct.length > 0 ? distinct : OTHER;
  return [...OTHER, ...distinct.filter(({ place }) => place.at !== "literal" && place.at !== "other")].slice(
    0,
    MOST_TRAILS,
  );
}

/**
 * A dictionary or list that holds a value. A key that is only known at run time is `*`. Literals are followed only one
 * level deep, as far as a helper's arguments go, since a resource's body has hundreds.
 */
export function kept(key: Key, value: Value): Value {
  const arePlain = literalsOf(value) !== undefined;
  const held = value.filter(
    ({ place, under }) =>
      place.at !== "other" &&
      place.at !== "empty" &&
      (place.at !== "literal" || arePlain) &&
      under.length < LONGEST_PATH,
  );
  return held.length > 0 ? held.map(({ place, under }) => trail(place, [key ?? "*", ...under])) : OTHER;
}

/** The few strings or numbers that a value can be, if it can be nothing else. */
function literalsOf(value: Value): (string | number)[] | undefined {
  if (value.length === 0 || value.length > MOST_KEYS) return undefined;
  const literals = value.flatMap(({ place, under }) =>
    place.at === "literal" && under.length === 0 ? place.value : [],
  );
  return literals.length === value.length ? literals : undefined;
}

/** The one string or number that a value can be. */
export function literalOf(value: Value): string | number | undefined {
  return value.length === 1 ? literalsOf(value)?.[0] : undefined;
}

/** The fields that a piece of code reaches, gathered as it is followed. */
export class Reads {
  /** While set, a resource whose name is not known is taken to have a name like this. */
  narrowedTo: string | undefined;
  private readonly found = new Map<string, Read>();

  get all(): Read[] {
    return [...this.found.values()];
  }

  field(value: Value, key: Key): Value {
    const parts = value.flatMap(({ place, under: [first, ...rest] }) => {
      if (first === undefined) return [this.noted(into(place, key))];
      const mayMatch = first === key || key === undefined || String(first).includes("*") || typeof key === "number";
      return mayMatch ? [[trail(place, rest)]] : [];
    });
    return union(...parts, []);
  }

  /** The field whose name is a value. */
  indexed(value: Value, key: Value): Value {
    return union(...(literalsOf(key) ?? [undefined]).map((each) => this.field(value, each)));
  }

  /** A loop's item. */
  item(value: Value): Value {
    return this.field(value, 0);
  }

  /** A loop's key or index, in a variable of this name. */
  key(value: Value, name: string): Value {
    if (!INDEX_NAME.test(name)) this.treat(value, "object");
    return value.some(({ place }) => place.at === "resources") ? placed({ at: "resource name" }) : OTHER;
  }

  compare(...sides: readonly Value[]): void {
    const literals = sides.flatMap((side) => literalsOf(side.map(({ place }) => trail(place))) ?? []);
    for (const side of sides) for (const comparedWith of literals) this.noted(side, { comparedWith });
  }

  treat(value: Value, shape: Shape): Value {
    return this.noted(value, { shape });
  }

  /** A value and its defaults. An empty list or dictionary among them shows what the value is. */
  either(...values: readonly Value[]): Value {
    const all = union(...values);
    const [shape, other] = all.flatMap(({ place }) => (place.at === "empty" ? place.shape : []));
    return shape && !other ? this.treat(all, shape) : all;
  }

  private noted(value: Value, use?: Pick<Read, "comparedWith" | "shape">): Value {
    for (const { place, under } of value) {
      if (place.at !== "resource" || place.path.length < 2 || under.length > 0) continue;
      const resource = place.resource === "*" ? (this.narrowedTo ?? "*") : place.resource;
      const read = { resource, path: place.path, ...use };
      this.found.set(JSON.stringify(read), read);
    }
    return value;
  }
}
