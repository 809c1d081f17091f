import { bind } from "../functions/binding.ts";
import { functionRefOf, recognise } from "../functions/recognition.ts";
import { flagValue } from "../functions/sdk/flags.ts";
import { type JsonObject, objectAt, stringAt } from "../kube/json.ts";
import { InputError, type SourceDocument } from "../kube/source.ts";
import { readObjects } from "../kube/yaml/read.ts";
import type { RunFunction } from "../protocol/function.ts";
import { MEBIBYTE, withMessageLimits } from "../protocol/too-large.ts";
import type { Scenario } from "../scenario/scenario.ts";
import { findStep, type StepSource, stepsOf } from "../scenario/steps.ts";
import type { Notes } from "../trace/notes.ts";
import type { WorldHost } from "../worlds/world.ts";
import type { Host } from "./host.ts";
import { ScenarioError } from "./problem.ts";
import { unknownFunction } from "./unknown-function.ts";

type StepFunction = ReturnType<WorldHost["functionFor"]>;

/** Finds the function behind each step, once per run: a remote one, else a recorded one, else a built-in one. */
export function stepFunctions(scenario: Scenario, host: Host): WorldHost["functionFor"] {
  const steps = stepsOf(scenario);
  const recordings = recordingsIn(scenario);
  const bySource = new Map<StepSource, StepFunction>();

  function choose(source: StepSource): StepFunction {
    const name = functionRefOf(source.step);
    const remote = host.remote?.get(name);
    if (remote) return { run: supervised(source, host, async () => remote) };
    const recording = recordings.get(name);
    if (recording) {
      const load = async () =>
        withMessageLimits(
          (await import("../functions/recorded/replay.ts")).replay(recording, source.name),
          Number.POSITIVE_INFINITY,
        );
      return { run: supervised(source, host, load) };
    }
    const recognised = recognise(scenario, source.step);
    if (!recognised) throw new ScenarioError(unknownFunction(scenario, source));
    const load = async () => {
      const { implementation, environment } = await bind(scenario, source, recognised, host.languages);
      const mebibytes = Number(flagValue(environment.flags, "max-recv-message-size"));
      return withMessageLimits(
        implementation.create({ ...environment, kclRecorder: host.kclRecorder }),
        mebibytes > 0 ? mebibytes * MEBIBYTE : undefined,
      );
    };
    return { builtIn: recognised.builtIn.name, run: supervised(source, host, load) };
  }

  return (composition: string, step: JsonObject) => {
    const name = stringAt(step, "step") ?? "";
    const source = findStep(steps, composition, name, objectAt(step, "input"));
    if (!source) throw new InputError(`step "${name}" of Composition "${composition}" is not written in any file`);
    const chosen = bySource.get(source) ?? choose(source);
    bySource.set(source, chosen);
    return chosen;
  };
}

function recordingsIn(scenario: Scenario): Map<string, SourceDocument> {
  const paths = scenario.roles.flatMap(({ role, range }) => (role === "recorded" ? [range.file] : []));
  const documents = paths
    .filter((path) => /(?:^|\/)recorded\/[^/]+$/.test(path))
    .flatMap((path) => readObjects(path, scenario.files.get(path) ?? ""));
  return new Map(documents.map((document) => [stringAt(document.object, "function") ?? "", document]));
}

function supervised(
  { name, locate }: StepSource,
  host: Host,
  load: () => Promise<RunFunction<Notes>>,
): RunFunction<Notes> {
  let loading: Promise<RunFunction<Notes>> | undefined;
  return async (request, moment) => {
    loading ??= load();
    const run = await loading;
    host.onCall?.(name);
    const answer = await run(request, moment);
    const { answeredBy, howToRun } = answer.notes ?? {};
    if (host.refusesStaleKcl && answeredBy === "stale" && howToRun) throw new InputError(howToRun, locate(["step"]));
    return answer;
  };
}
