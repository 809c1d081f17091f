import { displayName, identityOf } from "../../kube/identity.ts";
import { type LoggedRun, observedIn } from "./inspector-calls.ts";

/** A run, with those of the same XR just before and after it. */
export interface RunInContext {
  readonly run: LoggedRun;
  readonly before?: LoggedRun;
  after?: LoggedRun;
}

export function inContext(runs: readonly LoggedRun[]): RunInContext[] {
  const latest = new Map<string, RunInContext>();
  return runs.map((run) => {
    const xr = displayName(identityOf(observedIn(run).composite?.resource));
    const earlier = latest.get(xr);
    const entry = { run, before: earlier?.run };
    if (earlier) earlier.after = run;
    latest.set(xr, entry);
    return entry;
  });
}

function hasFailed({ steps }: LoggedRun): boolean {
  const { error, response } = steps.at(-1)?.calls.at(-1) ?? {};
  return error !== undefined || (response?.results ?? []).some(({ severity }) => severity === "SEVERITY_FATAL");
}

/**
 * What the log lacks of the end of a run's pipeline, if anything. No event marks that end, so it is judged by the runs
 * of the same XR before and after this one.
 */
export function missingEnd(
  run: LoggedRun,
  before: LoggedRun | undefined,
  after: LoggedRun | undefined,
): string | undefined {
  const last = run.steps.at(-1);
  if (!last || hasFailed(run)) return undefined;
  if (!last.calls.at(-1)?.response) return `it has no response from step ${last.name}`;
  // A pipeline that was shortened stays short, so the later run is the better witness.
  const witness = [after, before].find((other) => other && other.composition === run.composition && !hasFailed(other));
  const hasSameStep = witness?.steps.some(({ index, name }) => index === last.index && name === last.name);
  const next = hasSameStep ? witness?.steps.find(({ index }) => index > last.index) : undefined;
  return next && `it ends after step ${last.name}, and step ${next.name} comes next in this pipeline`;
}

/** The numbers, counted from 1, of the steps that ran before a logged one and are not in the log. */
export function missingSteps({ steps }: LoggedRun): number[] {
  const logged = new Set(steps.map(({ index }) => index));
  const indexes = Array.from({ length: Math.min(steps.at(-1)?.index ?? 0, 100) }, (_, index) => index);
  return indexes.filter((index) => !logged.has(index)).map((index) => index + 1);
}
