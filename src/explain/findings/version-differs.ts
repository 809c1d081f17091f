import type { Evidence } from "../evidence.ts";
import type { Occurrence } from "../occurrence.ts";
import { errorsOf } from "./source-error.ts";

/** A modelled commit can lie between a release candidate and its release. */
const withoutCandidate = (tag: string): string => tag.replace(/-rc[\d.]*$/, "");

export function* versionDiffers({ steps, releasesOf }: Evidence): Generator<Occurrence> {
  const failingFirst = steps.toSorted(
    (a, b) => Number(a.step.outcome === "stable") - Number(b.step.outcome === "stable"),
  );
  for (const run of failingFirst) {
    yield {
      key: run.step.functionRef,
      standing: true,
      report() {
        const releases = releasesOf(run.step);
        if (!releases || withoutCandidate(releases.pinned) === withoutCandidate(releases.modelled)) return undefined;
        const [error] = errorsOf(run);
        const unknown = error?.unknownField ?? error?.unknownFunction;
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
