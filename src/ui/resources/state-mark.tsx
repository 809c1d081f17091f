import { Check, Circle, CircleDashed, Hourglass, type LucideIcon, Minus, Trash2, X } from "lucide-react";
import type { ReactNode } from "react";
import type { Standing } from "../../trace/graph/waiting.ts";
import type { Tone } from "../primitives/badge.tsx";

type State = Standing["state"];

export const LOOKS: Record<State, { readonly icon: LucideIcon; readonly tone: Tone }> = {
  failed: { icon: X, tone: "bad" },
  waiting: { icon: Hourglass, tone: "warn" },
  deleting: { icon: Trash2, tone: "note" },
  unready: { icon: Circle, tone: "accent" },
  withheld: { icon: CircleDashed, tone: "warn" },
  future: { icon: CircleDashed, tone: "neutral" },
  ready: { icon: Check, tone: "good" },
  gone: { icon: Minus, tone: "neutral" },
};

export function StateMark({ state }: { readonly state: State }): ReactNode {
  const { icon: Icon, tone } = LOOKS[state];
  return (
    <span className="state-mark" data-tone={tone}>
      <Icon aria-hidden />
    </span>
  );
}
