import { groupOf } from "../kube/identity.ts";
import { type JsonObject, stringAt } from "../kube/json.ts";
import { autoReady } from "./auto-ready/descriptor.ts";
import { cuefn } from "./cuefn/descriptor.ts";
import type { FunctionDescriptor, LanguageDescriptor } from "./descriptor.ts";
import { environmentConfigs } from "./environment-configs/descriptor.ts";
import { extraResources } from "./extra-resources/descriptor.ts";
import { goTemplating } from "./go-templating/descriptor.ts";
import { hcl } from "./hcl/descriptor.ts";
import { kcl } from "./kcl/descriptor.ts";
import { patchAndTransform } from "./patch-and-transform/descriptor.ts";
import { sequencer } from "./sequencer/descriptor.ts";
import { statusTransformer } from "./status-transformer/descriptor.ts";

/** Any layer may import this file: it loads no function's code. */
export const BUILT_INS: readonly FunctionDescriptor[] = [
  cuefn,
  hcl,
  goTemplating,
  kcl,
  patchAndTransform,
  environmentConfigs,
  extraResources,
  autoReady,
  sequencer,
  statusTransformer,
];

export const CODE_LANGUAGES: readonly LanguageDescriptor[] = BUILT_INS.flatMap(({ language }) => language ?? []);

/** By its exact name, as a trace's `step.builtIn` has it. */
export function builtInNamed(name: string | undefined): FunctionDescriptor | undefined {
  return BUILT_INS.find((builtIn) => builtIn.name === name);
}

/** A Function installed as a dependency is named `<org>-<repository>`, and people drop the `function-` too. */
export function builtInCalled(functionRef: string): FunctionDescriptor | undefined {
  return BUILT_INS.find(({ name }) => `-${functionRef}`.endsWith(name.slice("function".length)));
}

export function builtInByInput(step: JsonObject): FunctionDescriptor | undefined {
  const group = groupOf(stringAt(step, "input", "apiVersion") ?? "");
  return BUILT_INS.find(({ inputGroups }) => inputGroups.includes(group));
}

/** The function that a step seems to call, going by the step alone. */
export function builtInOfStep(step: JsonObject): FunctionDescriptor | undefined {
  return builtInByInput(step) ?? builtInCalled(stringAt(step, "functionRef", "name") ?? "");
}

export function languageNamed(id: string | undefined): LanguageDescriptor | undefined {
  return CODE_LANGUAGES.find((language) => language.id === id);
}

export function languageOfFile(path: string): LanguageDescriptor | undefined {
  const lower = path.toLowerCase();
  return CODE_LANGUAGES.find(({ extensions }) => extensions.some((extension) => lower.endsWith(extension)));
}
