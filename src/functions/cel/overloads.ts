import { BOOL, commonType, compatible, DYN, isOpen, type Type } from "./types.ts";

const NUMBERS = ["int", "uint", "double"];
const ORDERED = [...NUMBERS, "bool", "string", "bytes", "timestamp", "duration"];
const SIZED = ["string", "bytes", "list", "map"];

const pairs = (types: readonly string[], result?: string): string[] =>
  types.map((type) => `${type} ${type} ${result ?? type}`);
const conversions = (result: string, types: readonly string[]): string[] =>
  [result, ...types].map((type) => `${type} ${result}`);
const named = (names: string, signatures: readonly string[]): [string, readonly string[]][] =>
  names.split(" ").map((name) => [name, signatures]);

const DATE_PARTS = ["timestamp int", "timestamp string int"];

/** CEL's standard functions, each signature as its arguments' types and then its result's. A method starts with a dot. */
const SIGNATURES = new Map<string, readonly string[]>([
  ...named("_&&_ _||_", pairs(["bool"])),
  ...named("!_ @not_strictly_false", ["bool bool"]),
  ...named("_<_ _<=_ _>_ _>=_", pairs(ORDERED, "bool")),
  ...named("_*_ _/_", pairs(NUMBERS)),
  ["_%_", pairs(["int", "uint"])],
  ["-_", ["int int", "double double"]],
  [
    "_+_",
    [
      ...pairs([...NUMBERS, "string", "bytes", "list", "duration"]),
      "timestamp duration timestamp",
      "duration timestamp timestamp",
    ],
  ],
  ["_-_", [...pairs([...NUMBERS, "duration"]), "timestamp timestamp duration", "timestamp duration timestamp"]],
  ...named(
    "size .size",
    SIZED.map((type) => `${type} int`),
  ),
  ...named(".contains .startsWith .endsWith .matches matches", ["string string bool"]),
  ...named(".getFullYear .getMonth .getDayOfYear .getDayOfMonth .getDate .getDayOfWeek", DATE_PARTS),
  ...named(".getHours .getMinutes .getSeconds .getMilliseconds", [...DATE_PARTS, "duration int"]),
  ["int", conversions("int", ["uint", "double", "string", "timestamp", "duration"])],
  ["uint", conversions("uint", ["int", "double", "string"])],
  ["double", conversions("double", ["int", "uint", "string"])],
  ["string", conversions("string", ORDERED)],
  ["bytes", conversions("bytes", ["string"])],
  ["bool", conversions("bool", ["string"])],
  ["timestamp", conversions("timestamp", ["string", "int"])],
  ["duration", conversions("duration", ["string"])],
]);

type Generic = (first: Type, second: Type, third: Type) => Type | undefined;

const equality: Generic = (a, b) => (compatible(a, b) ? BOOL : undefined);

/** Those whose types depend on each other. */
const GENERICS = new Map<string, Generic>([
  ["_==_", equality],
  ["_!=_", equality],
  ["_?_:_", (test, a, b) => (compatible(test, BOOL) && compatible(a, b) ? commonType([a, b]) : undefined)],
  [
    "@in",
    (item, all) => (isOpen(all) || (all.parameters?.[0] && compatible(item, all.parameters[0])) ? BOOL : undefined),
  ],
  [
    "_[_]",
    (all, key) => {
      const [first, second] = all.parameters ?? [];
      if (first === undefined) return isOpen(all) ? DYN : undefined;
      return compatible(key, second ? first : { name: "int" }) ? (second ?? first) : undefined;
    },
  ],
  ["dyn", () => DYN],
  ["type", () => ({ name: "type" })],
]);

export function isFunction(name: string): boolean {
  return [name, `.${name}`].some((key) => SIGNATURES.has(key) || GENERICS.has(key));
}

/** The type of a call, or nothing if no overload takes these arguments. A method's target is the first of them. */
export function resultType(name: string, args: readonly Type[]): Type | undefined {
  const generic = GENERICS.get(name);
  if (generic) return generic(args[0] ?? DYN, args[1] ?? DYN, args[2] ?? DYN);
  const results = (SIGNATURES.get(name) ?? [])
    .map((signature) => signature.split(" "))
    .filter(
      (types) => types.length === args.length + 1 && args.every((type, i) => isOpen(type) || type.name === types[i]),
    )
    .map(
      (types): Type => (types.at(-1) === "list" ? { name: "list", parameters: [DYN] } : { name: types.at(-1) ?? "" }),
    );
  return results.length === 0 ? undefined : commonType(results);
}
