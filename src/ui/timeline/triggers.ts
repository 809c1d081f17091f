import { conditionOf } from "../../kube/conditions.ts";
import { displayName, identityOf } from "../../kube/identity.ts";
import { type JsonObject, own } from "../../kube/json.ts";
import type { Reconcile, Trigger } from "../../trace/trace.ts";

const REASONS: Record<Trigger["reason"], { readonly short: string; readonly long: string }> = {
  start: { short: "created", long: "was created" },
  watch: { short: "watch", long: "A watch fired" },
  ttl: { short: "TTL", long: "The response's TTL ran out" },
  poll: { short: "poll", long: "The poll interval passed" },
  backoff: { short: "retry", long: "The last reconcile is retried after a backoff" },
  resync: { short: "resync", long: "The periodic resync came round" },
  restart: { short: "restart", long: "Crossplane restarted" },
};

function isOwn({ xr, xrKind }: Reconcile, { object }: Trigger): boolean {
  return object === `${xrKind.kind} ${xr}`;
}

function isReady(object: JsonObject | undefined): boolean {
  return conditionOf(object, "Ready")?.status === "True";
}

/** "Subnet", "Subnet ×6", or else how many there are of mixed kinds. */
function byKind(objects: readonly string[], noun: string): string {
  const [kind = "", other] = new Set(objects.map((object) => object.split(" ")[0]));
  if (other !== undefined) return `${objects.length} ${noun}`;
  return objects.length > 1 ? `${kind} ×${objects.length}` : kind;
}

/** Why a reconcile ran, in a word or two. `before` is the same XR's entry before it. */
export function triggerLabel(reconcile: Reconcile, before?: Reconcile): string {
  if (reconcile.unheard) return "changed, nothing woke";
  if (reconcile.refused) return "refused";
  const [first] = reconcile.triggers;
  if (!first) return "logged";
  if (first.reason !== "watch") return REASONS[first.reason].short;
  const seen = new Set(reconcile.triggers.flatMap((one) => (one.object && !isOwn(reconcile, one) ? one.object : [])));
  if (seen.size === 0 && !before?.composite && reconcile.composite) return REASONS.start.short;
  if (seen.size === 0) return first.object ? `${nounOf(reconcile)} changed` : REASONS.watch.short;
  const turnedReady = Object.entries(reconcile.composed).filter(([name, object]) => {
    const earlier = own(before?.composed, name);
    return earlier && !isReady(earlier) && isReady(object) && seen.has(displayName(identityOf(object)));
  });
  const [only, second] = turnedReady;
  if (!only) return byKind([...seen], "objects");
  const objects = turnedReady.map(([, object]) => displayName(identityOf(object)));
  return `${second ? byKind(objects, "resources") : only[0]} ready`;
}

function nounOf({ operation }: Reconcile): string {
  return operation ? "Operation" : "XR";
}

export function triggerSentence(reconcile: Reconcile, trigger: Trigger): string {
  if (trigger.reason === "start") return `The ${nounOf(reconcile)} ${REASONS.start.long}`;
  if (trigger.reason !== "watch" || !trigger.object) return REASONS[trigger.reason].long;
  return isOwn(reconcile, trigger) ? `The ${nounOf(reconcile)} itself changed` : `A watch saw ${trigger.object}`;
}

export function timerName(reason: Trigger["reason"]): string {
  return REASONS[reason].short;
}
