import { conditionOf } from "../kube/conditions.ts";
import { type Json, listAt, stringAt, valueAt } from "../kube/json.ts";
import type { Reconcile } from "./trace.ts";

/** The last reconcile of an Operation that has used up its retries. It runs no step, so the cause is in the one before. */
export function givesUp({ operation, composite }: Reconcile): boolean {
  return operation !== undefined && conditionOf(composite, "Succeeded")?.status === "False";
}

/** What an Operation's steps have returned as their `output`, in this attempt or an earlier one. */
export function outputsOf({ operation, composite }: Reconcile): { readonly step: string; readonly output: Json }[] {
  return (operation ? listAt(composite, "status", "pipeline") : []).map((entry) => ({
    step: stringAt(entry, "step") ?? "",
    output: valueAt(entry, "output") ?? null,
  }));
}
