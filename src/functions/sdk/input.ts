import * as z from "zod";
import { printFieldPath } from "../../kube/field-path/syntax.ts";
import { isObject, type Json, type JsonObject, mapValues, own, type Path } from "../../kube/json.ts";
import { sortedEntries } from "../../kube/order.ts";
import type { Locator } from "../../kube/source.ts";
import type { RunFunctionRequest } from "../../protocol/messages.ts";
import type { Notes, SourceError } from "../../trace/notes.ts";
import { unmarshalMismatch } from "./go-value.ts";
import { goTypes } from "./input-schema.ts";

export type Decoded<Input> =
  | { readonly input: Input; readonly error?: undefined; readonly notes?: undefined }
  | { readonly input?: undefined; readonly error: string; readonly notes: Notes };

type Schema = z.core.$ZodType;

class Mismatch extends Error {
  readonly path: Path;
  readonly plainly: string;
  readonly typed: Pick<SourceError, "unknownField" | "wantsString">;

  constructor(detail: string, path: Path, plainly: string, typed: Mismatch["typed"] = {}) {
    super(detail);
    this.path = path;
    this.plainly = plainly;
    this.typed = typed;
  }
}

/**
 * The SDK's `GetInput`, for a schema made with `goStruct`. As in Go, a null field is an absent one, and a null item is
 * its type's zero value. `error` is the whole message of the Fatal result.
 */
export function decodeInput<Input>(
  schema: z.ZodType<Input>,
  request: Pick<RunFunctionRequest, "input">,
  locator: Locator,
  prefix = "cannot get Function input from *v1.RunFunctionRequest",
): Decoded<Input> {
  try {
    const input: unknown = decode(schema, request.input ?? {}, []);
    assertDecoded(schema, input);
    return { input };
  } catch (cause) {
    if (!(cause instanceof Mismatch)) throw cause;
    const type = `*${goTypeName(schema)}`;
    const { plainly, path, typed } = cause;
    return {
      error: `${prefix}: cannot get function input ${type} from *v1.RunFunctionRequest: cannot unmarshal JSON from *structpb.Struct into ${type}: json: cannot unmarshal ${cause.message}`,
      notes: { errors: [{ message: plainly, range: locator.locate(path), ...typed }] },
    };
  }
}

/** zod's own output is not used, because it copies the user's data and drops `__proto__`. */
function assertDecoded<Input>(schema: z.ZodType<Input>, value: unknown): asserts value is Input {
  schema.parse(value, { jitless: true });
}

function decode(schema: Schema, value: Json, path: Path): Json {
  if (schema instanceof z.ZodOptional) return decode(schema.unwrap(), value, path);
  if (schema instanceof z.ZodString) return typeof value === "string" ? value : zero(schema, value, path, "");
  if (schema instanceof z.ZodBoolean) return typeof value === "boolean" ? value : zero(schema, value, path, false);
  if (schema instanceof z.ZodNumber) {
    return typeof value === "number" ? decodeNumber(schema, value, path) : zero(schema, value, path, 0);
  }
  if (schema instanceof z.ZodArray) {
    if (!Array.isArray(value)) return zero(schema, value, path, []);
    return value.map((item, index) => decode(schema.element, item, [...path, index]));
  }
  if (schema instanceof z.ZodRecord) {
    if (!isObject(value)) return zero(schema, value, path, {});
    return mapValues(value, (item, key) => decode(schema.valueType, item, [...path, key]));
  }
  if (schema instanceof z.ZodObject) {
    return isObject(value) ? decodeStruct(schema, value, path) : zero(schema, value, path, {});
  }
  return value;
}

/** Upstream reads protobuf JSON, whose keys are sorted, and stops at the first fault. */
function decodeStruct(schema: z.ZodObject, object: JsonObject, path: Path): JsonObject {
  const decoded: JsonObject = {};
  for (const [key, value] of sortedEntries(object)) {
    const field = own<Schema>(schema.shape, key);
    if (field === undefined) {
      const detail = `Go value of type ${goTypeName(schema)}: unknown name ${JSON.stringify(key)}`;
      const owner = path.length === 0 ? "The step's input" : `The input's ${printFieldPath(path)}`;
      const plainly = `${owner} has no field ${JSON.stringify(key)}; its fields are ${Object.keys(schema.shape).join(", ")}`;
      throw new Mismatch(detail, [...path, key], plainly, { unknownField: key });
    }
    if (value !== null) decoded[key] = decode(field, value, [...path, key]);
  }
  return decoded;
}

function decodeNumber(schema: Schema, value: number, path: Path): number {
  const type = goTypeName(schema);
  const [, unsigned, bits] = /^(u?)int(\d*)$/.exec(type) ?? [];
  if (bits === undefined) return value;
  const limit = 2 ** (Number(bits || 64) - (unsigned ? 0 : 1));
  const wellFormed = (unsigned ? /^\d+$/ : /^-?\d+$/).test(String(value));
  if (wellFormed && value < limit && value >= -limit) return value;
  const why = `${unsigned ? "unsigned" : "signed"} integer: ${wellFormed ? "value out of range" : "invalid syntax"}`;
  throw new Mismatch(
    `JSON number into Go value of type ${type}: cannot parse "${value}" as ${why}`,
    path,
    `The input's ${printFieldPath(path)} must be a whole number that fits Go's ${type}, not ${value}`,
  );
}

function zero(schema: Schema, value: Json, path: Path, zeroValue: Json): Json {
  if (value === null) return zeroValue;
  const noun = (of: Json): string => (Array.isArray(of) ? "a list" : isObject(of) ? "an object" : `a ${typeof of}`);
  const inner = goTypes.get(schema)?.decodesAs;
  const cause = inner === undefined ? "" : `: ${unmarshalMismatch(value, inner)}`;
  throw new Mismatch(
    `JSON ${Array.isArray(value) ? "array" : typeof value} into Go value of type ${goTypeName(schema)}${cause}`,
    path,
    `The input's ${printFieldPath(path)} must be ${noun(zeroValue)}, not ${noun(value)}`,
    zeroValue === "" && typeof value !== "object" ? { wantsString: true } : {},
  );
}

function goTypeName(schema: Schema): string {
  const named = goTypes.get(schema)?.name;
  if (named !== undefined) return named;
  if (schema instanceof z.ZodArray) return `[]${goTypeName(schema.element)}`;
  if (schema instanceof z.ZodRecord) return `map[string]${goTypeName(schema.valueType)}`;
  if (schema instanceof z.ZodBoolean) return "bool";
  if (schema instanceof z.ZodNumber) return "float64";
  return schema instanceof z.ZodString ? "string" : "interface {}";
}
