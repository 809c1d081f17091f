import { identityOf, qualifiedName } from "../../kube/identity.ts";
import type { JsonObject } from "../../kube/json.ts";
import type { Refusal } from "../../trace/refusal.ts";
import type { Journal } from "./journal.ts";

export interface RefusedXr {
  readonly object: JsonObject;
  readonly refusal: Refusal;
}

/** A refused XR is never stored or reconciled. It gets one entry, so that whatever reads the trace sees it fail. */
export async function recordRefusedXrs(journal: Journal, xrs: readonly RefusedXr[]): Promise<void> {
  for (const { object, refusal } of xrs) {
    const identity = refusal.object;
    const { apiVersion, kind } = identityOf(object);
    const finish = journal.begin(identity, 0);
    const nothing = { at: 0, end: 0, triggers: [], steps: [], composed: {}, deleted: [], events: [] };
    const xr = { xr: qualifiedName(identity), xrKind: { apiVersion, kind }, composite: object };
    await finish({ ...nothing, ...xr, refused: true, error: refusal.message });
  }
}
