import type { Files } from "../../kube/source.ts";
import { meets } from "../../trace/task.ts";
import type { Trace } from "../../trace/trace.ts";
import type { Lesson } from "./lesson.ts";

const INPUTS = ["xr.yaml", "required-resources.yaml", "scenario.yaml"];

/** The learner's answer with the lesson's own inputs, in which each text is replaced by its stand-in, all at once. */
function varied(answer: Files, { start, open }: Lesson, vary: Readonly<Record<string, string>>): Files {
  const texts = new RegExp(
    Object.keys(vary)
      .map((text) => text.replaceAll(/\W/g, "\\$&"))
      .join("|"),
    "g",
  );
  const inputs = Object.entries(start)
    .filter(([path]) => path !== open && INPUTS.includes(path))
    .map(([path, text]) => [path, text.replaceAll(texts, (found) => vary[found] ?? found)] as const);
  return new Map([...answer, ...inputs]);
}

/** Which checks an answer meets. Those on varied inputs cost a run each, so they wait until the others are met. */
export async function judgeAnswer(
  lesson: Lesson,
  answer: Files,
  trace: Trace,
  traceOf: (files: Files) => Promise<Trace>,
): Promise<boolean[]> {
  const othersMet = lesson.checks.every(({ vary, pattern }) => vary || meets(trace, pattern));
  return Promise.all(
    lesson.checks.map(async ({ vary, pattern }) => {
      if (!vary) return meets(trace, pattern);
      // An answer that cannot be run on the other inputs does not meet the check.
      return (
        othersMet &&
        traceOf(varied(answer, lesson, vary)).then(
          (other) => meets(other, pattern),
          () => false,
        )
      );
    }),
  );
}
