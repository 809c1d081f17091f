import { InputError } from "../kube/source.ts";
import type { Problem } from "../scenario/scenario.ts";

/** The scenario cannot be run. */
export class ScenarioError extends Error {
  readonly problem: Problem;

  constructor(problem: Problem) {
    const { range, message } = problem;
    super(range ? `${range.file}:${range.line}: ${message}` : message);
    this.problem = problem;
  }
}

/** Anything else that was thrown is a fault of ours, and says so. */
export function problemOf(error: unknown): Problem {
  if (error instanceof ScenarioError) return error.problem;
  if (error instanceof InputError) return { message: error.message, range: error.range };
  const cause = error instanceof Error ? error.message : String(error);
  return { message: `Fixpoint failed on this scenario, which is a bug worth reporting with a share link: ${cause}` };
}
