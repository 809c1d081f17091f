import type { JsonObject } from "../kube/json.ts";
import type { RunFunctionRequestJson, RunFunctionResponseJson } from "../protocol/messages.ts";
import type { StepRun } from "./evidence.ts";

/** Runs code again for a finding. Each gives undefined once the budget is spent, or if the function is not built in. */
export interface Probe {
  call(step: StepRun, request: RunFunctionRequestJson): Promise<RunFunctionResponseJson | undefined>;
  /** What `cuefn render` prints for a cuefn step's inputs. */
  cuefnRender(step: StepRun): Promise<{ readonly printed: JsonObject } | { readonly error: string } | undefined>;
}
