import type { OwnRender } from "../functions/definition.ts";
import type { RunFunctionRequestJson, RunFunctionResponseJson } from "../protocol/messages.ts";
import type { StepRun } from "./evidence.ts";

/** Runs code again for a finding. Each gives undefined once the budget is spent, or if the function is not built in. */
export interface Probe {
  call(step: StepRun, request: RunFunctionRequestJson): Promise<RunFunctionResponseJson | undefined>;
  /** What the function's own command, such as `cuefn render`, prints for a step's inputs. */
  ownRender(step: StepRun): Promise<OwnRender | undefined>;
}
