import { isBranch } from "../../../kube/field-path/access.ts";
import { validText } from "../../../kube/go-string.ts";
import { type Json, type JsonObject, mapValues, setOwn } from "../../../kube/json.ts";
import { Fault } from "../../sdk/fault.ts";
import { type GoObject, type GoValue, marshalJson, printValue } from "../../sdk/go-value.ts";
import { fitsInt64 } from "./strconv.ts";

/** What a value is after Kubernetes has written it as JSON and read it back: every whole number is an int64. */
export function reread(value: GoValue): GoValue {
  if (typeof value === "string") return validText(value);
  if (Array.isArray(value)) return value.map(reread);
  if (isBranch(value)) return rereadObject(value);
  if (typeof value !== "number") return value;
  refuseNonFinite(value);
  const whole = Number.isInteger(value) && Math.abs(value) < 1e21 ? BigInt(String(value)) : undefined;
  return whole !== undefined && fitsInt64(whole) ? whole : value;
}

export function rereadObject(object: GoObject): GoObject {
  return mapValues(object, reread);
}

/** `json.Marshal`, for a value that a transform may have made infinite. */
export function marshalFinite(value: GoValue): string {
  if (typeof value === "number") refuseNonFinite(value);
  return marshalJson(value);
}

function refuseNonFinite(value: number): void {
  if (!Number.isFinite(value)) throw new Fault(`json: unsupported value: ${printValue(value)}`);
}

/** As it goes on the wire, where every number is a double. One that is not finite becomes text, as in protobuf JSON. */
export function toJson(value: GoValue): Json {
  if (Array.isArray(value)) return value.map(toJson);
  if (isBranch(value)) return toJsonObject(value);
  if (typeof value === "number" && !Number.isFinite(value)) return printValue(value);
  return typeof value === "bigint" ? Number(value) : value;
}

export function toJsonObject(object: GoObject): JsonObject {
  const json: JsonObject = {};
  for (const [key, value] of Object.entries(object)) setOwn(json, key, toJson(value));
  return json;
}

/** Equal for two values just when `reflect.DeepEqual` holds, which tells int64 1 from float64 1. */
export function fingerprint(value: GoValue): string {
  const tagged = (part: GoValue): GoValue => {
    if (Array.isArray(part)) return part.map(tagged);
    return isBranch(part) ? mapValues(part, tagged) : `${typeof part} ${part}`;
  };
  return marshalJson(tagged(value));
}
