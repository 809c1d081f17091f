import { create } from "@bufbuild/protobuf";
import { quote } from "../kube/go-string.ts";
import { isObject, type JsonObject, listAt, stringAt } from "../kube/json.ts";
import { sortedEntries } from "../kube/order.ts";
import { type RunFunctionResponse, type State, StateSchema } from "../protocol/messages.ts";
import type { Step } from "../trace/trace.ts";
import type { Revision, StepFunction } from "./controller.ts";
import { within } from "./failure.ts";
import { type Flow, firstRequest } from "./first-request.ts";
import { Passes } from "./passes.ts";
import type { Reconciliation } from "./reconciliation.ts";
import { type Requirement, requirementOf } from "./reference.ts";
import type { Report } from "./report.ts";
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

async function runStep(
  { controller, steps }: Reconciliation,
  composition: string,
  step: JsonObject,
  flow: Flow,
): Promise<[RunFunctionResponse, Requirement[]]> {
  const name = stepName(step);
  let outcome: Step["outcome"] = "error";
  let callee: StepFunction | undefined;
  let passes: Passes | undefined;
  try {
    const first = await firstRequest(controller, step, flow);
    const response = await within(`cannot run Composition pipeline step ${quote(name)}`, () => {
      callee = controller.functionFor(composition, step);
      passes = new Passes(controller, functionName(step), callee, first);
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
export async function runPipeline(
  reconciliation: Reconciliation,
  revision: Revision,
  observed: State,
  report: Report,
): Promise<PipelineOutput> {
  let flow: Flow = { observed, desired: create(StateSchema), context: reconciliation.controller.context };
  let ttl = 0;
  const required: Requirement[][] = [];
  for (const step of stepsIn(revision.spec)) {
    reconciliation.notRun = reconciliation.notRun.slice(1);
    const [response, requirements] = await runStep(reconciliation, revision.composition, step, flow);
    report.collect(stepName(step), response);
    required.push(requirements);
    if (ttlOf(response) > 0 && (ttl === 0 || ttlOf(response) < ttl)) ttl = ttlOf(response);
    flow = { observed, desired: response.desired, context: response.context };
  }
  return { desired: flow.desired, required: required.flat(), ttl };
}
