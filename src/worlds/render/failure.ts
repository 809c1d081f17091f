import type { Reconcile } from "../../trace/trace.ts";

/** How the command passes on an error from the engine that it runs. */
export function engineError(
  cause: string,
  cannot = "cannot render composite resource",
  how = " returned error with output",
): string {
  return `${cannot}: crossplane internal render${how}: crossplane: error: ${cannot}: ${cause}`;
}

/** What `crossplane render` prints after `crossplane: error: `, for a reconcile that failed. */
export function renderFailure({ error, steps, operation }: Reconcile): string | undefined {
  // An Operation that is past its retry limit runs no step, and is printed.
  if (error === undefined || (operation && steps.length === 0)) return undefined;
  const cannot = operation && "cannot render operation";
  if (steps.at(-1)?.outcome !== "fatal") return engineError(`reconcile failed: ${error}`, cannot);
  return engineError(error, cannot, ": pipeline returned fatal");
}
