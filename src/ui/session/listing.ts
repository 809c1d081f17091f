import type { Files } from "../../kube/source.ts";
import type { Example } from "../../scenario/examples.ts";
import type { Overrides } from "../../scenario/scenario.ts";
import { cannotRun, type ExampleResult } from "../../trace/example-result.ts";
import type { Engine } from "../../worker/engine.ts";
import { background, foreground, resultOf } from "./engines.ts";
import { setResult, useExamples } from "./examples.ts";
import { Outcomes } from "./outcomes.ts";

/** How many examples are tried in search of one that runs. */
const MOST_TRIED = 20;

/** Files that are past a limit have no examples, and their run says why. */
export async function listExamples(files: Files, signal: AbortSignal): Promise<readonly Example[]> {
  const performed = await foreground.perform({ type: "examples" }, files, signal);
  return "result" in performed ? performed.result.examples : [];
}

async function resultOfExample(
  engine: Engine,
  files: Files,
  overrides: Overrides,
  signal: AbortSignal,
): Promise<ExampleResult> {
  const performed = await engine.perform({ type: "example-result", overrides }, files, signal);
  if ("result" in performed) return performed.result.result;
  return cannotRun(performed.problem);
}

/** The example to open on: the one that the files name, or else the first that runs well. */
export async function firstToOpen(
  list: readonly Example[],
  files: Files,
  signal: AbortSignal,
): Promise<Example | undefined> {
  const named = list.length === 1 ? list[0] : list.find(({ isDefault }) => isDefault);
  if (named) return named;
  let failed: Example | undefined;
  for (const example of list.slice(0, MOST_TRIED)) {
    const result = await resultOfExample(foreground, files, { example: example.id }, signal);
    if (result.status === "failed") failed ??= example;
    else if (result.status !== "cannot-run") return example;
  }
  return failed ?? list[0];
}

/** The list plays each example to Ready, as `fixpoint check` does. */
export function newOutcomes(): Outcomes {
  return new Outcomes(
    {
      paths: async (files, signal) => (await resultOf({ type: "example-paths" }, files, signal)).paths,
      result: (files, example, signal) =>
        resultOfExample(background, files, { example, providers: "auto-unless-scripted" }, signal),
    },
    { onOutdated: (ids) => useExamples.setState({ outdated: new Set(ids) }), onResult: setResult },
  );
}
