import type { ReactNode } from "react";
import type { Notes } from "../../trace/notes.ts";
import type { Step } from "../../trace/trace.ts";
import { Badge } from "../primitives/badge.tsx";
import type { Tag } from "./entry.ts";
import { effectsOf } from "./step-effects.ts";

const ANSWERS: Record<NonNullable<Notes["answeredBy"]>, Tag> = {
  remote: { label: "over gRPC", tone: "accent", title: "The real function answered" },
  recorded: { label: "recorded", tone: "accent", title: "What the function gave in an earlier run" },
  stale: { label: "stale recording", tone: "warn", title: "The request has changed since this response was recorded" },
  "hand-written": { label: "hand-written", tone: "note", title: "A response from a file in recorded/" },
  skipped: { label: "skipped", tone: "warn", title: "The step passes its input on unchanged" },
};

interface StepHeadingProps {
  readonly number: number;
  readonly name: string;
  /** Absent for a step that did not run. */
  readonly step?: Step;
  readonly children?: ReactNode;
}

export function StepHeading({ number, name, step, children }: StepHeadingProps): ReactNode {
  const answers = new Set(
    step?.passes.flatMap(({ notes }) => (notes?.howToRun ? "recorded" : (notes?.answeredBy ?? []))),
  );
  return (
    <div className="step-heading">
      <h2>
        <span className="muted">Step {number}</span> {name}
      </h2>
      {step ? <span className="step-function">{step.builtIn ?? step.functionRef}</span> : <Badge>not run</Badge>}
      {[...answers].map((answer) => (
        <Badge key={answer} tone={ANSWERS[answer].tone} title={ANSWERS[answer].title}>
          {ANSWERS[answer].label}
        </Badge>
      ))}
      <span className="step-effects">
        {step &&
          effectsOf(step).map(({ label, tone = "neutral", title }) => (
            <span key={label} className="toned" data-tone={tone} title={title}>
              {label}{" "}
            </span>
          ))}
        {!step && "An earlier step failed"}
      </span>
      {children}
    </div>
  );
}
