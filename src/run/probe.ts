import type { StepRun } from "../explain/evidence.ts";
import type { Probe } from "../explain/probe.ts";
import { bind } from "../functions/binding.ts";
import { recognise } from "../functions/recognition.ts";
import { EPOCH } from "../kube/conditions.ts";
import { EvaluatorCrash } from "../languages/evaluator.ts";
import { requestFromJson, responseToJson } from "../protocol/json.ts";
import type { Scenario } from "../scenario/scenario.ts";
import type { Host } from "./host.ts";
import { stepFunctions } from "./step-functions.ts";

/** A count and not a time, so that the same files always give the same findings. */
const BUDGET = 12;

export function probeFor(scenario: Scenario, host: Host): Probe {
  const functionFor = stepFunctions(scenario, host);
  let spent = 0;

  async function withinBudget<T>({ step }: StepRun, work: () => Promise<T | undefined>): Promise<T | undefined> {
    if (step.builtIn === undefined || ++spent > BUDGET) return undefined;
    await host.giveWay?.();
    return work().catch((error: unknown) => {
      if (error instanceof EvaluatorCrash) return undefined;
      throw error;
    });
  }

  return {
    call: (run, request) =>
      withinBudget(run, async () => {
        const moment = { now: EPOCH + run.run.reconcile.at * 1000, seed: 0 };
        const answer =
          run.source &&
          (await functionFor(run.source.composition, run.source.step).run(requestFromJson(request), moment));
        return answer?.notes?.answeredBy === "stale" ? undefined : answer?.response && responseToJson(answer.response);
      }),

    ownRender: (run) =>
      withinBudget(run, async () => {
        const recognised = run.source && recognise(scenario, run.source.step);
        const bound = run.source && recognised && (await bind(scenario, run.source, recognised, host.languages));
        host.onCall?.(run.step.name);
        return bound?.implementation.ownRender?.(bound.environment, run.final.request);
      }),
  };
}
