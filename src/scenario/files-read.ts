import { compareBytes } from "../kube/order.ts";
import type { Scenario } from "./scenario.ts";

/** The paths that a link must carry for its reader to get the same passes. */
export function filesRead({ roles, elsewhere }: Scenario): string[] {
  const used = roles.filter(({ role }) => role !== "none").map(({ range }) => range.file);
  return [...new Set([...used, ...elsewhere.flat().map(({ file }) => file)])].sort(compareBytes);
}
