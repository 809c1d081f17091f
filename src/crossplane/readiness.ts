import type { Condition } from "../kube/conditions.ts";
import { quote } from "../kube/go-string.ts";
import { sortedEntries } from "../kube/order.ts";
import { Ready, type State } from "../protocol/messages.ts";
import type { Reconciliation } from "./reconciliation.ts";
import { reconcileError } from "./subject.ts";

export const SYNCED: Condition = { type: "Synced", status: "True", reason: "ReconcileSuccess" };
export const AVAILABLE: Condition = { type: "Ready", status: "True", reason: "Available" };
export const CREATING: Condition = { type: "Ready", status: "False", reason: "Creating" };

/** `a`; `a, b`; `a, b, and c`; `a, b, c, and 2 more`. */
function firstThree(keys: readonly string[]): string {
  if (keys.length > 3) return `${keys.slice(0, 3).join(", ")}, and ${keys.length - 3} more`;
  return keys.length === 3 ? `${keys[0]}, ${keys[1]}, and ${keys[2]}` : keys.join(", ");
}

/**
 * Sets Synced and Ready, and says whether every resource is both. A resource is ready only if the desired state says
 * so: its own status is never consulted.
 */
export function markReadiness(reconciliation: Reconciliation, desired: State | undefined): boolean {
  const unsynced: string[] = [];
  const unready: string[] = [];
  const note = (keys: string[], key: string, lacks: string): void => {
    keys.push(key);
    reconciliation.emit("Normal", "ComposeResources", `Composed resource ${quote(key)} is not yet ${lacks}`);
  };
  for (const [key, { ready }] of sortedEntries(desired?.resources ?? {})) {
    if (reconciliation.applied.get(key) === "invalid") note(unsynced, key, "valid");
    if (ready !== Ready.TRUE) note(unready, key, "ready");
  }

  let ready = unready.length > 0 ? { ...CREATING, message: `Unready resources: ${firstThree(unready)}` } : AVAILABLE;
  if (desired?.composite?.ready) ready = desired.composite.ready === Ready.TRUE ? AVAILABLE : CREATING;
  reconciliation.mark(
    unsynced.length > 0 ? reconcileError(`Unsynced resources: ${firstThree(unsynced)}`) : SYNCED,
    ready,
  );
  return unsynced.length + unready.length === 0;
}
