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
import type { Happening, Trace } from "../../trace/trace.ts";
import type { Tone } from "../primitives/badge.tsx";
import { IconButton } from "../primitives/button.tsx";
import { explainingFailure } from "../session/edit-files.ts";
import { select, useSession } from "../session/store.ts";
import { listed } from "../wording.ts";
import { chipNotes, chipTitle, eventNote, type OutcomeLook, outcomeLook } from "./chip-text.ts";
import type { Fold } from "./lanes.ts";

const MARKS: Record<OutcomeLook["mark"], { readonly icon: LucideIcon; readonly tone: Tone }> = {
  done: { icon: Check, tone: "good" },
  pending: { icon: Circle, tone: "neutral" },
  failed: { icon: X, tone: "bad" },
  gone: { icon: Minus, tone: "neutral" },
  unknown: { icon: EyeOff, tone: "warn" },
};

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
  const shown = trace.reconciles[index] ?? fold.first;
  const { mark, label } = outcomeLook(shown);
  const { icon: Icon, tone } = MARKS[mark];
  const notes = chipNotes(
    shown,
    indexes.flatMap((one) => trace.reconciles[one] ?? []),
  );
  return (
    <button
      type="button"
      className="chip"
      data-unheard={shown.unheard}
      data-tone={tone}
      aria-current={current}
      tabIndex={current ? 0 : -1}
      title={chipTitle(shown)}
      onClick={() => select({ reconcile: index })}
    >
      <Icon aria-hidden data-hollow={Icon === Circle || undefined} />
      <span className="visually-hidden">Reconcile </span>
      <b>{index + 1}</b> <span className="chip-label">{fold.cause}</span>
      {notes.length > 0 && <span className="chip-note"> {notes.join(" · ")}</span>}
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
  return explainingFailure(async () => (await import("../advance/events.ts")).deleteEvent(index, summary));
}

export function EventChip({ happening }: { readonly happening: Happening }): ReactNode {
  const { type, summary, missed, woke, skipped, index } = happening;
  const Icon = missed ? EyeOff : ICONS[type];
  const note = eventNote(happening);
  const title = [summary, happening.refused, happening.skipped, woke.length > 0 && `Woke ${listed(woke, 8)}`];
  return (
    <span className="event-chip">
      <button
        type="button"
        className="event"
        tabIndex={-1}
        data-tone={type === "breaker" || happening.refused || skipped ? "warn" : "neutral"}
        title={title.filter(Boolean).join("\n")}
        onClick={() => showEvent(happening)}
        onKeyDown={({ key }) => index !== undefined && ["Delete", "Backspace"].includes(key) && remove(index, summary)}
      >
        <Icon aria-hidden />
        <span className="chip-label">{summary}</span>
        {note && <span className="event-note"> {note}</span>}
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
