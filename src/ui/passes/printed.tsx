import type { ReactNode } from "react";
import type { Step } from "../../trace/trace.ts";
import "./printed.css";

const MOST_CHARACTERS = 20_000;

function shortened(text: string): string {
  const rest = text.length - MOST_CHARACTERS;
  return rest > 0 ? `${text.slice(0, MOST_CHARACTERS)}… and ${rest} more characters` : text;
}

/** What the step's code printed, pass by pass. */
export function Printed({ step }: { readonly step: Step }): ReactNode {
  const passes = step.passes.flatMap(({ notes }, index) =>
    notes?.printed ? [{ number: index + 1, text: notes.printed }] : [],
  );
  if (passes.length === 0) return null;
  return (
    <details className="step-footer printed" open>
      <summary>Printed</summary>
      {passes.map(({ number, text }) => (
        <section key={number} aria-label={`Printed by step ${step.name} in pass ${number}`}>
          {step.passes.length > 1 && <span className="muted">Pass {number}</span>}
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, which the keyboard must be able to do */}
          <pre tabIndex={0}>{shortened(text)}</pre>
        </section>
      ))}
    </details>
  );
}
