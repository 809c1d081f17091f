import { formatDuration } from "../../kube/duration.ts";
import { type TeardownStep, teardownOf } from "../../trace/teardown.ts";
import type { Trace } from "../../trace/trace.ts";
import { type Style, styled } from "./output.ts";

const STYLES: Record<TeardownStep["state"], Style> = { gone: "green", refused: "yellow", stuck: "red" };

/** The order in which deleted objects went, and what is stuck. Nothing is cut to fit, since a refusal names the Usage last. */
export function* teardownLines(trace: Trace): Generator<string> {
  const steps = teardownOf(trace).map((step) => ({
    ...step,
    time: step.at === undefined ? "end" : formatDuration(step.at),
  }));
  if (steps.length === 0) return;
  const width = steps.reduce((widest, { time }) => Math.max(widest, time.length), 0);
  yield styled("\nTeardown", "bold");
  for (const { time, state, objects, why } of steps) {
    const lead = `  ${time.padEnd(width)}  ${styled(state.padEnd("refused".length), STYLES[state])}  `;
    for (const object of objects) yield `${lead}${styled(object)}${why ? styled(`: ${why}`, "dim") : ""}`;
  }
}
