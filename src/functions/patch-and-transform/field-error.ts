import { printFieldPath } from "../../kube/field-path/syntax.ts";
import type { Path } from "../../kube/json.ts";
import { Fault } from "../sdk/fault.ts";

/** Kubernetes' `field.Required`, unless the value is there. */
export function demand<T>(value: T | undefined, path: Path, why: string): T {
  if (value === undefined) throw new Fault(`${printFieldPath(path)}: Required value: ${why}`, path);
  return value;
}

/** As `demand`, for a string or list that must not be empty either. */
export function demandFilled<T extends string | readonly unknown[]>(value: T | undefined, path: Path, why: string): T {
  return demand(value?.length ? value : undefined, path, why);
}

/** Kubernetes' `field.Invalid`. Upstream prints a plain string with `quote` and a named string type as JSON. */
export function invalid(path: Path, printed: string, why: string, shownPath = printFieldPath(path)): Fault {
  return new Fault(`${shownPath}: Invalid value: ${printed}: ${why}`, path);
}
