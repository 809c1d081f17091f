import {
  Check,
  Circle,
  Cloud,
  EyeOff,
  type LucideIcon,
  Minus,
  Pencil,
  RotateCw,
  ShieldCheck,
  Trash2,
  X,
  ZapOff,
} from "lucide-react";
import type { ReactNode } from "react";
import { withCommas } from "../../kube/numerals.ts";
import type { ReconcileSummary } from "../../trace/summary.ts";
import type { Happening } from "../../trace/trace.ts";
import type { Tone } from "../primitives/badge.tsx";
import { select, useSession } from "../session/store.ts";
import { clock, count, listed } from "../wording.ts";
import type { Fold } from "./lanes.ts";
import { triggerLabel, triggerSentence } from "./triggers.ts";

function outcomeOf({ error, gone, ready, unheard }: ReconcileSummary): { icon: LucideIcon; tone: Tone; label: string } {
  if (unheard) return { icon: EyeOff, tone: "warn", label: "did not run" };
  if (error !== undefined) return { icon: X, tone: "bad", label: "failed" };
  if (gone) return { icon: Minus, tone: "neutral", label: "deleted" };
  return ready === "True"
    ? { icon: Check, tone: "good", label: "Ready" }
    : { icon: Circle, tone: "neutral", label: "not Ready" };
}

export function ReconcileChip({ fold, selected }: { readonly fold: Fold; readonly selected: number }): ReactNode {
  const { first, indexes } = fold;
  const current = indexes.includes(selected);
  const index = current ? selected : (indexes[0] ?? 0);
  const { icon: Icon, tone, label } = outcomeOf(first);
  const passes = first.steps.reduce((sum, step) => sum + step.passes, 0);
  const cached = first.steps.some((step) => step.cached);
  const title = [
    ...first.triggers.slice(0, 5).map((trigger) => triggerSentence(first, trigger)),
    `${count(passes, "pass", "passes")}, ${first.wrote ? "wrote changes" : "wrote nothing"}, ${label}`,
    ...(indexes.length > 1 ? [`${indexes.length} reconciles alike`] : []),
  ];
  return (
    <button
      type="button"
      className="chip"
      data-unheard={first.unheard}
      data-tone={tone}
      aria-current={current}
      tabIndex={current ? 0 : -1}
      title={title.join("\n")}
      onClick={() => select({ reconcile: index })}
    >
      <Icon aria-hidden data-hollow={Icon === Circle || undefined} />
      <span className="visually-hidden">Reconcile </span>
      <b>{index + 1}</b> <span className="chip-label">{triggerLabel(first)}</span>
      {first.end > first.at && <span className="chip-note"> blocked {clock(first.end - first.at)}</span>}
      {cached && <span className="chip-note"> cached</span>}
      {first.deleted.length > 0 && <span className="chip-note"> {first.deleted.length} deleted</span>}
      {indexes.length > 1 && <span className="chip-note"> ×{withCommas(indexes.length)}</span>}
      <span className="visually-hidden">, {label}</span>
    </button>
  );
}

const ICONS: Record<Happening["type"], LucideIcon> = {
  apply: Pencil,
  provider: Cloud,
  delete: Trash2,
  grant: ShieldCheck,
  restart: RotateCw,
  breaker: ZapOff,
};

async function showEvent({ at, index }: Happening): Promise<void> {
  const next = useSession.getState().trace?.reconciles.findIndex(({ end }) => end >= at) ?? -1;
  if (next >= 0) select({ reconcile: next });
  if (index !== undefined) (await import("./reveal-event.ts")).revealEvent(index);
}

export function EventChip({ happening }: { readonly happening: Happening }): ReactNode {
  const { type, summary, missed, woke } = happening;
  const Icon = missed ? EyeOff : ICONS[type];
  const unheard = woke.length === 0 && (type === "apply" || type === "delete" || type === "provider");
  return (
    <button
      type="button"
      className="event"
      tabIndex={-1}
      data-tone={type === "breaker" ? "warn" : "neutral"}
      title={woke.length > 0 ? `${summary}\nWoke ${listed(woke, 8)}` : summary}
      onClick={() => showEvent(happening)}
    >
      <Icon aria-hidden />
      <span className="chip-label">{summary}</span>
      {unheard && <span className="event-unheard"> {missed ? "missed" : "woke nothing"}</span>}
    </button>
  );
}
