import type { Reconcile, Trigger } from "../../trace/trace.ts";

const REASONS: Record<Trigger["reason"], { readonly short: string; readonly long: string }> = {
  start: { short: "created", long: "The XR was created" },
  watch: { short: "watch", long: "A watch fired" },
  ttl: { short: "TTL", long: "The response's TTL ran out" },
  poll: { short: "poll", long: "The poll interval passed" },
  backoff: { short: "retry", long: "The last reconcile is retried after a backoff" },
  resync: { short: "resync", long: "The periodic resync came round" },
  restart: { short: "restart", long: "Crossplane restarted" },
};

type Subject = Pick<Reconcile, "xr" | "xrKind" | "triggers" | "unheard">;

function isOwn({ xr, xrKind }: Subject, { object }: Trigger): boolean {
  return object === `${xrKind.kind} ${xr}`;
}

/** Why a reconcile ran, in a word or two. */
export function triggerLabel(subject: Subject): string {
  if (subject.unheard) return "changed, nobody woke";
  const [first] = subject.triggers;
  if (first?.reason !== "watch") return REASONS[first?.reason ?? "start"].short;
  const others = subject.triggers.filter((trigger) => trigger.object && !isOwn(subject, trigger));
  const kinds = [...new Set(others.map(({ object }) => object?.split(" ")[0]))];
  if (kinds.length === 0) return first.object ? "XR changed" : REASONS.watch.short;
  return kinds.length === 1 ? `${kinds[0]}` : `${kinds[0]} +${kinds.length - 1}`;
}

export function triggerSentence(subject: Subject, trigger: Trigger): string {
  if (trigger.reason !== "watch" || !trigger.object) return REASONS[trigger.reason].long;
  return isOwn(subject, trigger) ? "The XR itself changed" : `A watch saw ${trigger.object}`;
}

export function timerName(reason: Trigger["reason"]): string {
  return REASONS[reason].short;
}
