import { type Branch, isBranch, type Tree } from "../../kube/field-path/access.ts";
import { sortedEntries } from "../../kube/order.ts";

/** What a Go `any` holds in a function: a `number` is a float64 and a `bigint` is an int64. All JSON is one. */
export type GoValue = Tree<bigint>;
export type GoObject = Branch<bigint>;

/** Go's `%T`. */
export function goTypeOf(value: GoValue): string {
  if (value === null) return "<nil>";
  if (Array.isArray(value)) return "[]interface {}";
  if (isBranch(value)) return "map[string]interface {}";
  if (typeof value === "number") return "float64";
  if (typeof value === "bigint") return "int64";
  return typeof value === "boolean" ? "bool" : "string";
}

/** Go's `%v`. */
export function printValue(value: GoValue): string {
  if (value === null) return "<nil>";
  if (Array.isArray(value)) return `[${value.map(printValue).join(" ")}]`;
  if (isBranch(value)) {
    const pairs = sortedEntries(value).map(([key, item]) => `${key}:${printValue(item)}`);
    return `map[${pairs.join(" ")}]`;
  }
  return typeof value === "number" ? printFloat(value) : String(value);
}

function printFloat(value: number): string {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? "NaN" : value > 0 ? "+Inf" : "-Inf";
  if (value === 0) return Object.is(value, -0) ? "-0" : "0";
  const size = Math.abs(value);
  return size >= 1e-4 && size < 1e6 ? String(value) : value.toExponential().replace(/e([-+])(\d)$/, "e$10$2");
}

/** Go's `json.Marshal`: sorted keys, and `<`, `>` and `&` escaped. Numbers must be finite. */
export function marshalJson(value: GoValue): string {
  if (typeof value === "string") return marshalString(value);
  if (Array.isArray(value)) return `[${value.map(marshalJson).join(",")}]`;
  if (isBranch(value)) {
    const pairs = sortedEntries(value).map(([key, item]) => `${marshalString(key)}:${marshalJson(item)}`);
    return `{${pairs.join(",")}}`;
  }
  return Object.is(value, -0) ? "-0" : String(value);
}

function marshalString(text: string): string {
  return JSON.stringify(text).replace(/\\ud[89a-f]..|\\.|[<>&\u2028\u2029]/g, (found) => {
    if (found.length === 1) return `\\u${found.charCodeAt(0).toString(16).padStart(4, "0")}`;
    return found.length === 2 ? found : "\\ufffd";
  });
}

/** As `marshalJson`, but as protobuf writes it, with no escapes for the sake of HTML. */
export function marshalProtoJson(value: GoValue): string {
  return marshalJson(value).replace(/\\u(003[ce]|0026|202[89])|\\./g, (text: string, code: string | undefined) =>
    code === undefined ? text : String.fromCharCode(Number.parseInt(code, 16)),
  );
}

/** What `json.Unmarshal` says when a value does not fit a map or a slice. */
export function unmarshalMismatch(value: GoValue, goType: string): string {
  const kind = Array.isArray(value) ? "array" : typeof value === "boolean" ? "bool" : typeof value;
  return `json: cannot unmarshal ${kind} into Go value of type ${goType}`;
}
