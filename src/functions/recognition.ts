import { type JsonObject, stringAt } from "../kube/json.ts";
import type { SourceDocument } from "../kube/source.ts";
import type { Scenario } from "../scenario/scenario.ts";
import { embeddedFor } from "../scenario/step-code.ts";
import type { FunctionDescriptor } from "./descriptor.ts";
import { BUILT_INS, builtInByInput, builtInCalled, builtInNamed } from "./registry.ts";

export interface Recognised {
  readonly builtIn: FunctionDescriptor;
  readonly embeddedFolder?: string;
}

export function functionRefOf(step: JsonObject): string {
  return stringAt(step, "functionRef", "name") ?? "";
}

/** The scenario's Function of this name. */
export function installedAs(scenario: Scenario, name: string): SourceDocument | undefined {
  return scenario.functions.find(
    ({ object }) => object.kind === "Function" && stringAt(object, "metadata", "name") === name,
  );
}

/** The last path segment of a Function's package, and its tag if it has one. */
export function packageOf(installed: JsonObject): { readonly name: string; readonly tag?: string } {
  const [reference = ""] = (stringAt(installed, "spec", "package") ?? "").split("@");
  const [name = "", tag] = reference.slice(reference.lastIndexOf("/") + 1).split(":");
  return { name, tag };
}

export function builtInByPackage(installed: JsonObject): FunctionDescriptor | undefined {
  return builtInNamed(packageOf(installed).name);
}

/**
 * Tells which built-in function a step calls. The package is the only certain key. The input comes next, because
 * people publish their own images of a function with templates baked in.
 */
export function recognise(scenario: Scenario, step: JsonObject): Recognised | undefined {
  const name = functionRefOf(step);
  const installed = installedAs(scenario, name);
  const packaged = installed && builtInByPackage(installed.object);
  const embedded = packaged ? undefined : embeddedFor(scenario, step);
  if (embedded) {
    const builtIn = BUILT_INS.find(({ code, language }) => code?.embedded && language?.id === embedded.language);
    return builtIn && { builtIn, embeddedFolder: embedded.folder };
  }
  const builtIn = packaged ?? builtInByInput(step) ?? (installed ? undefined : builtInCalled(name));
  return builtIn && { builtIn };
}
