import type { Path } from "../../../kube/json.ts";
import { Fault } from "../../sdk/fault.ts";
import { type GoValue, goTypeOf, marshalJson } from "../../sdk/go-value.ts";
import { demand, demandFilled, invalid } from "../field-error.ts";
import { truncate } from "../go/strconv.ts";
import type { MathTransform } from "./schema.ts";

const OPERANDS = new Map<string, { field: "multiply" | "clampMin" | "clampMax"; name: string }>([
  ["Multiply", { field: "multiply", name: "multiply" }],
  ["ClampMin", { field: "clampMin", name: "clamp min" }],
  ["ClampMax", { field: "clampMax", name: "clamp max" }],
]);

/** Validates the transform, and gives the number that its type uses. */
export function mathOperand(math: MathTransform, at: Path): bigint {
  const type = demandFilled(math.type, [...at, "type"], "math transform type is required");
  const operand = OPERANDS.get(type);
  if (!operand) throw invalid([...at, "type"], marshalJson(type), "unknown math transform type");
  const why = `must specify a value if a ${operand.name} math transform is specified`;
  return BigInt(String(demand(math[operand.field], [...at, operand.field], why)));
}

export function applyMath(math: MathTransform, input: GoValue): GoValue {
  const operand = mathOperand(math, []);
  if (typeof input !== "number" && typeof input !== "bigint") {
    throw new Fault(`input is required to be a number for math transformer, got ${goTypeOf(input)}`);
  }
  if (math.type === "Multiply") {
    return typeof input === "number" ? input * Number(operand) : BigInt.asIntN(64, input * operand);
  }
  const whole = typeof input === "number" ? truncate(input) : input;
  return (math.type === "ClampMin" ? whole < operand : whole > operand) ? operand : input;
}
