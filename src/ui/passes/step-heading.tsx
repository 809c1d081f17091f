import type { ReactNode } from "react";
import type { Notes } from "../../trace/notes.ts";
import type { Step } from "../../trace/trace.ts";
import { Badge } from "../primitives/badge.tsx";
import { listed } from "../wording.ts";
import { CHANGES } from "./change-mark.tsx";
import { COMPOSITE, desiredRow } from "./desired-row.ts";
import type { Tag } from "./entry.ts";
import { contextRow } from "./output-rows.ts";
import { type Effect, effectOf } from "./sections.ts";

const ANSWERS: Record<NonNullable<Notes["answeredBy"]>, Tag> = {
  remote: { label: "over gRPC", tone: "accent", title: "The real function answered" },
  recorded: { label: "recorded", tone: "accent", title: "A response that the real function once gave to this request" },
  stale: { label: "stale recording", tone: "warn", title: "The request has changed since this response was recorded" },
  "hand-written": { label: "hand-written", tone: "note", title: "A response from a file in recorded/" },
  skipped: { label: "skipped", tone: "warn", title: "The step passes its input on unchanged" },
};

function EffectText({ title, effect: whole }: { readonly title: string; readonly effect: Effect }): ReactNode {
  const keys = (change: keyof Effect): string[] => whole[change].filter((key) => key !== COMPOSITE);
  const changes = (["added", "changed", "removed"] as const).filter((change) => keys(change).length > 0);
  const onXr = title === "Desired" && Object.values(whole).flat().includes(COMPOSITE);
  if (changes.length === 0 && !onXr) return null;
  return (
    <span className="step-effect">
      {title}{" "}
      {changes.map((change) => (
        <span key={change} className="toned" data-tone={CHANGES[change].tone} title={listed(keys(change), 20)}>
          {CHANGES[change].glyph}
          {keys(change).length}{" "}
        </span>
      ))}
      {onXr && (
        <span className="toned" data-tone={CHANGES.changed.tone}>
          ~XR
        </span>
      )}
    </span>
  );
}

interface StepHeadingProps {
  readonly number: number;
  readonly name: string;
  /** Absent for a step that did not run. */
  readonly step?: Step;
  readonly children?: ReactNode;
}

export function StepHeading({ number, name, step, children }: StepHeadingProps): ReactNode {
  const answers = new Set(step?.passes.flatMap(({ notes }) => notes?.answeredBy ?? []));
  const [desired, context] = step?.outcome === "stable" ? [effectOf(step, desiredRow), effectOf(step, contextRow)] : [];
  const idle = desired && context && [...Object.values(desired), ...Object.values(context)].flat().length === 0;
  return (
    <div className="step-heading">
      <h2>
        <span className="muted">Step {number}</span> {name}
      </h2>
      {step ? <span className="muted">{step.builtIn ?? step.functionRef}</span> : <Badge>not run</Badge>}
      {[...answers].map((answer) => (
        <Badge key={answer} tone={ANSWERS[answer].tone} title={ANSWERS[answer].title}>
          {ANSWERS[answer].label}
        </Badge>
      ))}
      <span className="step-effects">
        {desired && <EffectText title="Desired" effect={desired} />}
        {context && <EffectText title="Context" effect={context} />}
        {idle && "Changed nothing"}
        {!step && "An earlier step failed"}
      </span>
      {children}
    </div>
  );
}
