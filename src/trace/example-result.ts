import { type Outcome, outcomeOf } from "./outcome.ts";
import type { Trace } from "./trace.ts";

/** How an example ran, for its line in the page's list. */
export interface ExampleResult extends Omit<Outcome, "status"> {
  readonly status: Outcome["status"] | "cannot-run";
  /** How many findings are errors. */
  readonly errors: number;
}

export function resultOfTrace(trace: Trace): ExampleResult {
  const errors = trace.findings.filter(({ severity }) => severity === "error");
  return { ...outcomeOf(trace), errors: errors.length };
}

export function cannotRun({ message }: { readonly message: string }): ExampleResult {
  return { status: "cannot-run", resources: 0, unchecked: 0, errors: 0, message };
}
