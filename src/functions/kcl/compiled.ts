import type { JsonObject } from "../../kube/json.ts";
import { InputError } from "../../kube/source.ts";
import type { Evaluator } from "../../languages/evaluator.ts";
import type { RunFunctionRequest } from "../../protocol/messages.ts";
import type { Notes } from "../../trace/notes.ts";
import type { StepEnvironment } from "../definition.ts";
import { marshalProtoJson } from "../sdk/go-value.ts";
import { type Evaluation, evaluationOf } from "./documents.ts";
import { IN_CACHE, load } from "./engine.ts";
import type { Spec } from "./input.ts";
import { optionsOf } from "./options.ts";
import type { Outline } from "./outline/outline.ts";
import { resourceListOf } from "./params.ts";
import { rangeOf } from "./places.ts";
import { findProgram } from "./program.ts";

/** A step's code, ready to run: by the engine, or from a recording. */
export interface Compiled {
  readonly outline: Outline;
  /** As the engine names them. */
  readonly files: readonly string[];
  readonly ignored: NonNullable<Notes["ignored"]>;
  run(
    request: RunFunctionRequest,
    params: JsonObject,
    seed: number,
  ): Promise<Evaluation & Pick<Notes, "answeredBy" | "howToRun">>;
}

/** Throws an `InputError` for code that Fixpoint will not or cannot run, which the real function might. */
export async function compile(
  spec: Spec,
  environment: StepEnvironment,
  evaluator: Evaluator,
  appended?: string,
): Promise<Compiled> {
  const { program, module, missing, otherVersions } = await findProgram(spec, environment, evaluator);
  const loaded = await load(evaluator, { ...program, appended });
  if (loaded.refused) {
    const { message, file = "", at = [1, 0, 1, 0] } = loaded.refused;
    const where = file.startsWith(IN_CACHE) ? ` in ${file.slice(IN_CACHE.length)} of the KCL module cache` : "";
    const range =
      file === "overrides"
        ? environment.input.locate(["spec", "config", "overrides"])
        : rangeOf({ file, at }, environment.input);
    throw new InputError(`Fixpoint does not run this KCL${where}: ${message}`, range);
  }
  const options = optionsOf(spec, module?.profile ?? {}, environment);
  return {
    outline: loaded.outline,
    files: loaded.files,
    ignored: otherVersions,
    async run(request, params, seed) {
      const given = Object.entries({ params, resource_list: resourceListOf(request, params) }).map(([name, value]) => ({
        name,
        value: marshalProtoJson(value),
      }));
      const result = await loaded.run({ ...options, arguments: [...given, ...options.arguments] }, seed);
      const absent = [...(result.error ?? "").matchAll(/pkgpath (\w+)\S* not found/g)]
        .map(([, alias = ""]) => missing.get(alias))
        .find(Boolean);
      if (absent) throw absent;
      return evaluationOf(result);
    },
  };
}
