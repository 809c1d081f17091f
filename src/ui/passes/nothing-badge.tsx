import { Brackets, CircleDashed, CircleX, Hourglass, Lock, type LucideIcon, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import type { Tone } from "../primitives/badge.tsx";
import type { Entry, Nothing } from "./entry.ts";

export const NOTHINGS: Record<Nothing, { readonly icon: LucideIcon; readonly tone: Tone; readonly title: string }> = {
  unrequested: { icon: CircleDashed, tone: "neutral", title: "The key is not in the request at all" },
  seeded: { icon: Brackets, tone: "note", title: "Nothing was fetched yet, so cuefn put an empty list in its place" },
  none: { icon: SearchX, tone: "warn", title: "Crossplane looked, and nothing matched" },
  denied: { icon: Lock, tone: "bad", title: "Crossplane's service account may not read this kind" },
  failed: { icon: CircleX, tone: "bad", title: "The lookup failed" },
  withheld: { icon: Hourglass, tone: "note", title: "The function left this out of its response" },
};

export function NothingBadge({ nothing }: Required<Pick<Entry, "nothing">>): ReactNode {
  const { icon: Icon, tone, title } = NOTHINGS[nothing.type];
  return (
    <span className="badge" data-tone={tone} data-nothing={nothing.type} title={title}>
      <Icon aria-hidden />
      {nothing.label}
    </span>
  );
}
