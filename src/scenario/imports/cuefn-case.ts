import { isObject } from "../../kube/json.ts";
import { printYaml } from "../../kube/print-yaml.ts";
import { type Files, InputError } from "../../kube/source.ts";
import { parseYaml } from "../../kube/yaml/read.ts";

const SECTION =
  /^(?:xr\.yaml|environment\.yaml|required\.yaml|error\.txt|(?:\d+\/)?(?:observed\.yaml|want\.cue|want\.yaml))$/;

/** Whether an archive's files are the sections of one of cuefn's `tests/*.txtar` cases. */
export function isCuefnCase(sections: Files): boolean {
  return sections.size > 1 && sections.has("xr.yaml") && [...sections.keys()].every((name) => SECTION.test(name));
}

/** A case's inputs as scenario files. What it expects, and its later steps, are kept under expected/. */
export function fromCuefnCase(sections: Files): Files {
  const names = new Map([
    ["xr.yaml", "xr.yaml"],
    ["required.yaml", "required-resources.yaml"],
    [sections.has("observed.yaml") ? "observed.yaml" : "1/observed.yaml", "observed-resources.yaml"],
  ]);
  const environment = parseYaml(sections.get("environment.yaml") ?? "", "environment.yaml");
  if (environment !== null && !isObject(environment)) {
    throw new InputError("the environment must be a mapping", { file: "environment.yaml", line: 1 });
  }
  const context = environment ? printYaml({ context: { "apiextensions.crossplane.io/environment": environment } }) : "";
  const files = [...sections]
    .filter(([name]) => name !== "environment.yaml")
    .map(([name, text]): [string, string] => [names.get(name) ?? `expected/${name}`, text]);
  return new Map([...files, ["scenario.yaml", `world: render\n${context}`]]);
}
