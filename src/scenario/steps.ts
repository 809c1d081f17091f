import { identityOf } from "../kube/identity.ts";
import { isObject, type JsonObject, jsonEqual, listAt, stringAt } from "../kube/json.ts";
import { isAnyOperation, OPERATION, pipelineName, pipelineSpecPath } from "../kube/operation.ts";
import type { Locator, SourceDocument } from "../kube/source.ts";
import { locatorWithin } from "../kube/source.ts";
import type { Scenario } from "./scenario.ts";

/** A pipeline step as the user wrote it. Its locator's paths start at the step. */
export interface StepSource extends Locator {
  readonly composition: string;
  readonly name: string;
  readonly step: JsonObject;
}

function stepsIn(document: SourceDocument): StepSource[] {
  const composition = pipelineName(document.object);
  const path = [...pipelineSpecPath(document.object), "pipeline"];
  return listAt(document.object, ...path).flatMap((step, index) =>
    isObject(step)
      ? [
          {
            composition,
            name: stringAt(step, "step") ?? "",
            step,
            ...locatorWithin(document, [...path, index]),
          },
        ]
      : [],
  );
}

/** The steps of every Composition and Operation, those that the timeline applies included. */
export function stepsOf(scenario: Scenario): StepSource[] {
  const applied = scenario.settings.timeline.flatMap((event) => (event.type === "apply" ? [event.document] : []));
  const later = [...scenario.xrs, ...scenario.required, ...applied].filter(
    ({ object }) =>
      object.kind === "Composition" ||
      (object.apiVersion === OPERATION.apiVersion && isAnyOperation(identityOf(object))),
  );
  return [...scenario.compositions, ...later].flatMap(stepsIn);
}

/** Where a step is written. Its input tells apart the revisions of one Composition. */
export function findStep(
  steps: readonly StepSource[],
  composition: string | undefined,
  name: string,
  input?: JsonObject,
): StepSource | undefined {
  const named = steps.filter(
    (source) => source.name === name && (composition ?? source.composition) === source.composition,
  );
  return named.length > 1 ? (named.find(({ step }) => jsonEqual(step.input, input)) ?? named[0]) : named[0];
}
