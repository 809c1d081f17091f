import { create } from "@bufbuild/protobuf";
import { quote } from "../kube/go-string.ts";
import { isObject, type JsonObject, listAt, stringAt } from "../kube/json.ts";
import { sortedEntries } from "../kube/order.ts";
import { type RunFunctionResponse, type State, StateSchema } from "../protocol/messages.ts";
import type { Step } from "../trace/trace.ts";
import type { Revision, Runner, StepFunction } from "./controller.ts";
import { within } from "./failure.ts";
import { type Flow, firstRequest } from "./first-request.ts";
import { Passes } from "./passes.ts";
import { type Requirement, requirementOf } from "./reference.ts";
import { isFatal } from "./requirements-loop.ts";

export interface PipelineOutput {
  readonly desired: State | undefined;
  readonly required: readonly Requirement[];
  /** The smallest TTL above zero, in seconds, or zero. */
  readonly ttl: number;
}

export function ttlOf({ meta }: RunFunctionResponse): number {
  return Number(meta?.ttl?.seconds ?? 0) + (meta?.ttl?.nanos ?? 0) / 1e9;
}

export const stepsIn = (spec: JsonObject): JsonObject[] => listAt(spec, "pipeline").filter(isObject);
export const stepName = (step: JsonObject): string => stringAt(step, "step") ?? "";
export const functionName = (step: JsonObject): string => stringAt(step, "functionRef", "name") ?? "";

/** Upstream words a failed call in one way for a Composition, and in another for an Operation. */
const CANNOT_RUN = {
  Composition: "cannot run Composition pipeline step",
  operation: "failed to invoke pipeline step",
} as const;

export interface Pipeline extends Revision {
  readonly of: keyof typeof CANNOT_RUN;
  /** An Operation observes nothing. */
  readonly observed?: State;
  /** Takes in a step's final response. It throws a fatal result. */
  collect(step: string, response: RunFunctionResponse): void;
}

/** Where a pipeline writes down its steps as they run. */
interface StepLog {
  readonly steps: Step[];
  notRun: readonly string[];
}

async function runStep(
  runner: Runner,
  pipeline: Pipeline,
  step: JsonObject,
  flow: Flow,
  { steps }: StepLog,
): Promise<[RunFunctionResponse, Requirement[]]> {
  const name = stepName(step);
  let outcome: Step["outcome"] = "error";
  let callee: StepFunction | undefined;
  let passes: Passes | undefined;
  try {
    const first = await firstRequest(runner, step, flow, pipeline.of);
    const response = await within(`${CANNOT_RUN[pipeline.of]} ${quote(name)}`, () => {
      callee = runner.functionFor(pipeline.composition, step);
      const client = runner.requirementsClient ?? runner.client;
      passes = new Passes({ ...runner, client }, functionName(step), callee, first);
      return passes.run();
    });
    outcome = isFatal(response) ? "fatal" : "stable";
    const { resources = {}, extraResources = {} } = response.requirements ?? {};
    const asked = [...sortedEntries(resources), ...sortedEntries(extraResources)];
    return [response, [...first.bootstrap, ...asked.map(([key, selector]) => requirementOf(name, key, selector))]];
  } finally {
    const recorded = passes?.recorded ?? [];
    if (recorded.at(-1)?.verdict === "too-many-passes") outcome = "unstable";
    const builtIn = callee?.builtIn;
    steps.push({ name, functionRef: functionName(step), ...(builtIn && { builtIn }), outcome, passes: recorded });
  }
}

/** Runs each step on the desired state and context of the one before, which its response replaces outright. */
export async function runPipeline(runner: Runner, pipeline: Pipeline, log: StepLog): Promise<PipelineOutput> {
  const { observed } = pipeline;
  let flow: Flow = { observed, desired: create(StateSchema), context: runner.context };
  let ttl = 0;
  const required: Requirement[][] = [];
  for (const step of stepsIn(pipeline.spec)) {
    log.notRun = log.notRun.slice(1);
    const [response, requirements] = await runStep(runner, pipeline, step, flow, log);
    pipeline.collect(stepName(step), response);
    required.push(requirements);
    if (ttlOf(response) > 0 && (ttl === 0 || ttlOf(response) < ttl)) ttl = ttlOf(response);
    flow = { observed, desired: response.desired, context: response.context };
  }
  await runner.onPipeline?.(log.steps);
  return { desired: flow.desired, required: required.flat(), ttl };
}
