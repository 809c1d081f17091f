import { builtInOfStep } from "../functions/registry.ts";
import { type JsonObject, stringAt } from "../kube/json.ts";
import { pipelineOf } from "./compositions.ts";
import { type EmbeddedFunction, embeddedFunction } from "./project.ts";
import type { Scenario } from "./scenario.ts";
import { findTemplates } from "./templates.ts";

/** The path of a step's code in its function's image. */
export function directoryOf(step: JsonObject): string | undefined {
  const field = builtInOfStep(step)?.code?.directory ?? ["fileSystem", "dirPath"];
  return stringAt(step, "input", ...field);
}

function fileOf({ compositions, xrs }: Scenario, step: JsonObject): string | undefined {
  return (compositions.find((each) => pipelineOf(each).includes(step)) ?? xrs[0])?.file;
}

/** The function of a Crossplane project that a step calls. */
export function embeddedFor(scenario: Scenario, step: JsonObject): EmbeddedFunction | undefined {
  return embeddedFunction(stringAt(step, "functionRef", "name") ?? "", scenario.files, fileOf(scenario, step));
}

/** The file or folder that holds a step's code, if it is neither inline nor a module. */
export function codePlaceOf(scenario: Scenario, step: JsonObject): string | undefined {
  const { files, settings } = scenario;
  const path = directoryOf(step);
  const found = path === undefined ? undefined : findTemplates(path, files, settings.mounts, fileOf(scenario, step));
  return found ?? embeddedFor(scenario, step)?.folder;
}
