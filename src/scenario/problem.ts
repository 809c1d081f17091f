import { InputError } from "../kube/source.ts";
import type { Problem, Scenario } from "./scenario.ts";

export type Loaded = { readonly scenario: Scenario } | { readonly problem: Problem };

/** Runs a loader, and turns the bad input that it throws for into plain data. */
export function orProblem(load: () => Scenario): Loaded {
  try {
    return { scenario: load() };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { problem: { message: error.message, ...(error.range && { range: error.range }) } };
  }
}
