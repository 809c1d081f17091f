import { type JsonObject, mapValues, objectAt, stringAt } from "../../kube/json.ts";
import type { Implementation, StepEnvironment } from "../definition.ts";
import { ENVIRONMENT_KEY } from "../sdk/context.ts";
import { isPanic } from "./binary.ts";
import { evaluateExpression } from "./expression.ts";
import { inputsOf } from "./inputs.ts";
import { type Build, buildModule } from "./modules.ts";
import { resolveReference } from "./reference.ts";
import { render } from "./render.ts";
import { runCuefn } from "./run.ts";
import { inputSchema } from "./step-input.ts";
import { cuefnRender } from "./two-passes.ts";
import { xrdOf } from "./xrd.ts";

export const implementation: Implementation = {
  inputSchema,
  create: (environment) => (request) => runCuefn(environment, request),
  async evaluate(expression, environment, request) {
    const answer = await withModule(request.input, environment, (build, ref) =>
      evaluateExpression(build, render(build, ref, inputsOf(request)), expression),
    );
    return answer ?? { error: "The step's module is missing, or CUE itself failed on it." };
  },
  async format(text, languages) {
    return (await languages.load("cue")).call<string | null>("format", text) ?? undefined;
  },
  ownRender(environment, { observed, context, input }) {
    return cuefnRender(environment, stringAt(input, "module") ?? "", {
      xr: observed?.composite?.resource ?? {},
      environment: objectAt(context, ENVIRONMENT_KEY),
      objects: environment.scenario.required.map(({ object }) => object),
      observed: mapValues(observed?.resources ?? {}, ({ resource = {} }) => resource),
    });
  },
  runCase: async (...given) => (await import("./cases/run-case.ts")).runCase(...given),
  declaredXrd: (input, environment) => withModule(input, environment, ({ module }) => module && xrdOf(module)),
};

async function withModule<Result>(
  input: JsonObject | undefined,
  { scenario, languages }: StepEnvironment,
  use: (build: Build, ref: string) => Result,
): Promise<Result | undefined> {
  const ref = stringAt(input, "module") ?? "";
  const resolved = resolveReference(scenario, ref);
  if ("error" in resolved) return undefined;
  try {
    return use(buildModule(await languages.load("cue"), scenario, resolved.folder), ref);
  } catch (cause) {
    if (isPanic(cause)) return undefined;
    throw cause;
  }
}
