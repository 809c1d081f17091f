import type { ReactNode } from "react";
import type { Tone } from "../primitives/badge.tsx";
import type { Change } from "./entry.ts";

const CHANGES: Record<Change, { readonly glyph: string; readonly tone: Tone }> = {
  added: { glyph: "+", tone: "good" },
  exists: { glyph: "•", tone: "neutral" },
  changed: { glyph: "~", tone: "warn" },
  removed: { glyph: "−", tone: "bad" },
  same: { glyph: "=", tone: "neutral" },
};

export function ChangeMark({ change }: { readonly change?: Change }): ReactNode {
  if (!change) return <span className="change-mark" />;
  const { glyph, tone } = CHANGES[change];
  return (
    <span className="change-mark" data-change={change} data-tone={tone} role="img" aria-label={change} title={change}>
      {glyph}
    </span>
  );
}
