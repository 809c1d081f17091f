import type { Finding } from "../../trace/finding.ts";
import type { Reconcile } from "../../trace/trace.ts";
import { xrKey } from "../session/reconciles.ts";

/**
 * The findings to mark in one reconcile's tables. A finding about a key is made once, often at the last of the
 * reconciles that one event sets off, and is marked in the others too as long as they ended the same way.
 */
export function markedIn(index: number, reconciles: readonly Reconcile[], findings: readonly Finding[]): Finding[] {
  const shown = reconciles[index];
  return findings.filter(({ cell }) => {
    if (cell?.reconcile === index) return true;
    const other = cell?.key === undefined ? undefined : reconciles[cell.reconcile];
    if (!shown || !other || other.at !== shown.at || xrKey(other) !== xrKey(shown)) return false;
    return (
      other.error === shown.error &&
      Object.keys(other.composed).length === Object.keys(shown.composed).length &&
      other.deleted.length === 0
    );
  });
}
