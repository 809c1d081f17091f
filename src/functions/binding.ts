import { listAt, stringAt } from "../kube/json.ts";
import { locatorWithin } from "../kube/source.ts";
import type { Languages } from "../languages/evaluator.ts";
import type { Scenario } from "../scenario/scenario.ts";
import { findStep, type StepSource, stepsOf } from "../scenario/steps.ts";
import type { Implementation, StepEnvironment } from "./definition.ts";
import type { FunctionDescriptor } from "./descriptor.ts";
import { functionRefOf, installedAs, type Recognised, recognise } from "./recognition.ts";

export interface BoundStep {
  readonly implementation: Implementation;
  readonly environment: StepEnvironment;
}

export async function implementationOf({ folder }: FunctionDescriptor): Promise<Implementation> {
  const loaded: { readonly implementation: Implementation } = await import(`./${folder}/index.ts`);
  return loaded.implementation;
}

/** Loads the code of a step's built-in function, and gathers what it has in place of a container. */
export async function bind(
  scenario: Scenario,
  source: StepSource,
  recognised: Recognised,
  languages: Languages,
): Promise<BoundStep> {
  const implementation = await implementationOf(recognised.builtIn);
  const input = locatorWithin(source, ["input"]);
  const flags = runtimeFlags(scenario, functionRefOf(source.step));
  return {
    implementation,
    environment: {
      scenario,
      languages,
      step: `${source.composition}/${source.name}`,
      input,
      flags,
      embeddedFolder: recognised.embeddedFolder,
    },
  };
}

/** Undefined when there is no such step, or its function is not built in. */
export async function bindStep(
  scenario: Scenario,
  composition: string | undefined,
  name: string,
  languages: Languages,
): Promise<BoundStep | undefined> {
  const source = findStep(stepsOf(scenario), composition, name);
  const recognised = source && recognise(scenario, source.step);
  return recognised && bind(scenario, source, recognised, languages);
}

function runtimeFlags(scenario: Scenario, functionRef: string): string[] {
  const name = stringAt(installedAs(scenario, functionRef)?.object, "spec", "runtimeConfigRef", "name") ?? "default";
  const config = [...scenario.functions, ...scenario.required].find(
    ({ object }) => object.kind === "DeploymentRuntimeConfig" && stringAt(object, "metadata", "name") === name,
  );
  return listAt(config?.object, "spec", "deploymentTemplate", "spec", "template", "spec", "containers")
    .filter((container) => stringAt(container, "name") === "package-runtime")
    .flatMap((container) => listAt(container, "args"))
    .filter((argument) => typeof argument === "string");
}
