import {
  Check,
  Circle,
  Cloud,
  EyeOff,
  Lock,
  type LucideIcon,
  Minus,
  Pencil,
  Play,
  RotateCw,
  ShieldCheck,
  Ticket,
  Trash2,
  X,
  ZapOff,
} from "lucide-react";
import type { ReactNode } from "react";
import { withCommas } from "../../kube/numerals.ts";
import { summarizeReconcile } from "../../trace/summarize.ts";
import type { ReconcileSummary } from "../../trace/summary.ts";
import type { Happening, Trace } from "../../trace/trace.ts";
import type { Tone } from "../primitives/badge.tsx";
import { IconButton } from "../primitives/button.tsx";
import { attempt } from "../session/edit-files.ts";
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

interface ReconcileChipProps {
  readonly trace: Trace;
  readonly fold: Fold;
  readonly selected: number;
}

/** A folded chip stands for the selected one of its reconciles, or else the first. */
export function ReconcileChip({ trace, fold, selected }: ReconcileChipProps): ReactNode {
  const { indexes } = fold;
  const current = indexes.includes(selected);
  const index = current ? selected : (indexes[0] ?? 0);
  const shown = summarizeReconcile(trace.reconciles[index] ?? fold.first);
  const until = trace.reconciles[indexes.at(-1) ?? index]?.at ?? fold.at;
  const { icon: Icon, tone, label } = outcomeOf(shown);
  const passes = shown.steps.reduce((sum, step) => sum + step.passes, 0);
  const cached = shown.steps.some((step) => step.cached);
  const title = [
    ...shown.triggers.slice(0, 5).map((trigger) => triggerSentence(shown, trigger)),
    `${count(passes, "pass", "passes")}, ${shown.wrote ? "wrote changes" : "wrote nothing"}, ${label}`,
  ];
  return (
    <button
      type="button"
      className="chip"
      data-unheard={shown.unheard}
      data-tone={tone}
      aria-current={current}
      tabIndex={current ? 0 : -1}
      title={title.join("\n")}
      onClick={() => select({ reconcile: index })}
    >
      <Icon aria-hidden data-hollow={Icon === Circle || undefined} />
      <span className="visually-hidden">Reconcile </span>
      <b>{index + 1}</b> <span className="chip-label">{triggerLabel(shown)}</span>
      {shown.at > fold.at && <span className="chip-note"> at {clock(shown.at)}</span>}
      {shown.end > shown.at && <span className="chip-note"> blocked {clock(shown.end - shown.at)}</span>}
      {cached && <span className="chip-note"> cached</span>}
      {shown.deleted.length > 0 && <span className="chip-note"> {shown.deleted.length} deleted</span>}
      {indexes.length > 1 && (
        <span className="chip-note">
          {" "}
          ×{withCommas(indexes.length)}
          {until > fold.at && ` until ${clock(until)}`}
        </span>
      )}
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
  claim: Ticket,
  usage: Lock,
  operation: Play,
  teardown: Trash2,
};

async function showEvent({ at, index }: Happening): Promise<void> {
  const next = useSession.getState().trace?.reconciles.findIndex(({ end }) => end >= at) ?? -1;
  if (next >= 0) select({ reconcile: next });
  if (index !== undefined) (await import("./reveal-event.ts")).revealEvent(index);
}

function remove(index: number, summary: string): Promise<void> {
  return attempt(async () => (await import("../advance/events.ts")).deleteEvent(index, summary));
}

export function EventChip({ happening }: { readonly happening: Happening }): ReactNode {
  const { type, summary, missed, woke, skipped, index } = happening;
  const Icon = missed ? EyeOff : ICONS[type];
  const unheard = woke.length === 0 && !skipped && (type === "apply" || type === "delete" || type === "provider");
  return (
    <span className="event-chip">
      <button
        type="button"
        className="event"
        tabIndex={-1}
        data-tone={type === "breaker" || happening.refused || skipped ? "warn" : "neutral"}
        title={woke.length > 0 ? `${summary}\nWoke ${listed(woke, 8)}` : summary}
        onClick={() => showEvent(happening)}
        onKeyDown={({ key }) => index !== undefined && ["Delete", "Backspace"].includes(key) && remove(index, summary)}
      >
        <Icon aria-hidden />
        <span className="chip-label">{summary}</span>
        {unheard && <span className="event-unheard"> {missed ? "missed" : "woke nothing"}</span>}
      </button>
      {index !== undefined && (
        <IconButton
          icon={X}
          size="small"
          tabIndex={-1}
          label="Remove this event"
          aria-description={summary}
          onClick={() => remove(index, summary)}
        />
      )}
    </span>
  );
}
