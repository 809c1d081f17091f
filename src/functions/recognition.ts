import { groupOf } from "../kube/identity.ts";
import { type JsonObject, stringAt } from "../kube/json.ts";
import type { SourceDocument } from "../kube/source.ts";
import type { Scenario } from "../scenario/scenario.ts";
import { embeddedTemplates } from "../scenario/templates.ts";
import { BUILT_INS, type BuiltIn } from "./registry.ts";

export interface Recognised {
  readonly builtIn: BuiltIn;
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

export function builtInByPackage(installed: JsonObject): BuiltIn | undefined {
  const { name } = packageOf(installed);
  return BUILT_INS.find((builtIn) => builtIn.name === name);
}

/**
 * Tells which built-in function a step calls. The package is the only certain key. The input comes next, because
 * people publish their own images of a function with templates baked in.
 */
export function recognise(scenario: Scenario, step: JsonObject): Recognised | undefined {
  const name = functionRefOf(step);
  const installed = installedAs(scenario, name);
  const group = groupOf(stringAt(step, "input", "apiVersion") ?? "");
  const packaged = installed && builtInByPackage(installed.object);
  const embeddedFolder = packaged ? undefined : embeddedTemplates(name, scenario.files);
  const builtIn =
    packaged ??
    (embeddedFolder === undefined ? undefined : BUILT_INS.find(({ language }) => language === "template")) ??
    BUILT_INS.find(({ inputGroups }) => inputGroups.includes(group)) ??
    (installed ? undefined : builtInByName(name));
  return builtIn && { builtIn, embeddedFolder };
}

/** A Function installed as a dependency is named `<org>-<repository>`, and people drop the `function-` too. */
function builtInByName(name: string): BuiltIn | undefined {
  return BUILT_INS.find((builtIn) => `-${name}`.endsWith(builtIn.name.slice("function".length)));
}
