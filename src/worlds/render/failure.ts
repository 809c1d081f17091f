import type { Reconcile } from "../../trace/trace.ts";

const CANNOT = "cannot render composite resource";

/** How the command passes on an error from the engine that it runs. */
export function engineError(cause: string): string {
  return `${CANNOT}: crossplane internal render returned error with output: crossplane: error: ${CANNOT}: ${cause}`;
}

/** What `crossplane render` prints after `crossplane: error: `, for a reconcile that failed. */
export function renderFailure({ error, steps }: Reconcile): string | undefined {
  if (error === undefined) return undefined;
  if (steps.at(-1)?.outcome !== "fatal") return engineError(`reconcile failed: ${error}`);
  return `${CANNOT}: crossplane internal render: pipeline returned fatal: crossplane: error: ${CANNOT}: ${error}`;
}
