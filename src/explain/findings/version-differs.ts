import type { Evidence } from "../evidence.ts";
import type { Occurrence } from "../occurrence.ts";
import { errorsOf } from "./source-error.ts";

/** Failures that another release's input or library may not have. */
const UNKNOWN_NAME = /function "([^"]+)" not defined|no function named "([^"]+)"/;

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
        // A modelled commit can lie between a release candidate and its release, as that of function-hcl does.
        if (!releases || releases.pinned.replace(/-rc[\d.]*$/, "") === releases.modelled) return undefined;
        const [error] = errorsOf(run);
        const unknown =
          error?.unknownField ??
          UNKNOWN_NAME.exec(error?.message ?? "")
            ?.slice(1)
            .join("");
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
