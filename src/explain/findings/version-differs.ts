import type { Evidence } from "../evidence.ts";
import type { Occurrence } from "../occurrence.ts";
import { errorsOf } from "./source-error.ts";

/** A modelled commit can lie between a release candidate and its release. */
const withoutCandidate = (tag: string): string => tag.replace(/-rc[\d.]*$/, "");

export function* versionDiffers({ steps, releasesOf, forkOf }: Evidence): Generator<Occurrence> {
  const failingFirst = steps.toSorted(
    (a, b) => Number(a.step.outcome === "stable") - Number(b.step.outcome === "stable"),
  );
  for (const run of failingFirst) {
    yield {
      key: run.step.functionRef,
      standing: true,
      report() {
        const [error] = errorsOf(run);
        const unknown = error?.unknownField ?? error?.unknownFunction;
        const fork = forkOf(run.step);
        if (fork && unknown)
          return {
            severity: "warning",
            message: `The step calls ${fork.name}, and Fixpoint ran ${run.step.builtIn} in its place, which takes the same kind of input but does not know "${unknown}". To run the real one, use --function ${run.step.functionRef}=HOST:PORT.`,
            range: fork.range,
          };
        const releases = releasesOf(run.step);
        if (!releases || withoutCandidate(releases.pinned) === withoutCandidate(releases.modelled)) return undefined;
        const effect = unknown
          ? `, which does not know "${unknown}". That may be all that is wrong: check with`
          : ". To run that very release, use";
        return {
          severity: unknown ? "warning" : "info",
          message: `The scenario pins ${run.step.builtIn} ${releases.pinned}, and Fixpoint models ${releases.modelled}${effect} --function ${run.step.functionRef}=HOST:PORT.`,
          range: releases.range,
        };
      },
    };
  }
}
