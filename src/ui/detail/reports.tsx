import type { ReactNode } from "react";
import { conditionsOf } from "../../kube/conditions.ts";
import type { JsonObject } from "../../kube/json.ts";
import type { KubeEvent } from "../../trace/trace.ts";
import { Badge } from "../primitives/badge.tsx";
import { keyed } from "../primitives/capped.tsx";
import { Fact } from "./facts.tsx";

/** A False in these is a failure, where in others it is a wait. */
const FAILURES = ["Synced", "Succeeded", "ValidPipeline"];

/** A `Fact` for each condition. Those in `shared` are marked as the claim's too. */
export function conditionFacts(object: JsonObject | null, shared: readonly string[] = []): ReactNode[] {
  return keyed(conditionsOf(object)).map(({ key, item: { type, status, reason, message } }) => {
    const tone = status === "True" ? "good" : status === "False" && FAILURES.includes(type) ? "bad" : "neutral";
    return (
      <Fact key={key} term={<Badge tone={tone}>{`${type}=${status}`}</Badge>}>
        {reason} <span className="muted">{message}</span>{" "}
        {shared.includes(type) && <Badge tone="accent">also on the claim</Badge>}
      </Fact>
    );
  });
}

export function eventFacts(events: readonly KubeEvent[]): ReactNode[] {
  return keyed(events).map(({ key, item: { type, reason, message } }) => (
    <Fact key={key} term={<Badge tone={type === "Warning" ? "warn" : "neutral"}>{type}</Badge>}>
      {reason} <span className="muted">{message}</span>
    </Fact>
  ));
}
