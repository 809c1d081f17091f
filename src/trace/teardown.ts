import { displayName } from "../kube/identity.ts";
import type { Happening, Surroundings } from "./trace.ts";

/** One line of a teardown. What is stuck has no time, since it lasts to the end. */
export interface TeardownStep {
  readonly at?: number;
  readonly state: "gone" | "refused" | "stuck";
  /** `Kind namespace/name`, or `Kind name`, in the order in which they went. */
  readonly objects: readonly string[];
  readonly why?: string;
}

/** A Usage's refusal, without the name of the webhook that the API server puts before it. */
export function withoutWebhook(refusal: string): string {
  return refusal.replace(/^.*admission webhook ".*?" denied the request: /, "");
}

function stepOf({ at, objects, object, refused }: Happening): TeardownStep {
  return refused !== undefined && object
    ? { at, state: "refused", objects: [displayName(object)], why: withoutWebhook(refused) }
    : { at, state: "gone", objects: (objects ?? []).map(displayName) };
}

/** What the run's deletions set off, in order, and then what they left behind. */
export function teardownOf({ timeline = [], stuck = [] }: Surroundings): TeardownStep[] {
  return [
    ...timeline.filter(({ type }) => type === "teardown").map(stepOf),
    ...stuck.map(
      ({ object, reason }): TeardownStep => ({
        state: "stuck",
        objects: [displayName(object)],
        why: withoutWebhook(reason),
      }),
    ),
  ];
}
