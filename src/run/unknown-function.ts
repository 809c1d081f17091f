import { functionRefOf, installedAs } from "../functions/recognition.ts";
import { stringAt } from "../kube/json.ts";
import { shellWord } from "../kube/shell.ts";
import { baseName } from "../scenario/paths.ts";
import { embeddedFunctions } from "../scenario/project.ts";
import { recordingPath } from "../scenario/recorded.ts";
import type { Problem, Scenario } from "../scenario/scenario.ts";
import { embeddedFor } from "../scenario/step-code.ts";
import type { StepSource } from "../scenario/steps.ts";

const LANGUAGE_NAMES = { kcl: "KCL", python: "Python", go: "Go", template: "Go templates" };

function whyUnknown(scenario: Scenario, { step }: StepSource): string {
  const { folder, language } = embeddedFor(scenario, step) ?? {};
  if (language) return `which is written in ${LANGUAGE_NAMES[language]}, in ${folder}, and is not built in`;
  if (folder) return `whose folder ${folder} has no kcl.mod, go.mod or Python project, and files other than templates`;
  const meant = embeddedFunctions(scenario.files).find((each) => functionRefOf(step).endsWith(baseName(each.folder)));
  return meant
    ? `which is not built in; ${meant.projectFile} names the function in ${meant.folder} ${JSON.stringify(meant.name)}`
    : "which is not built in";
}

export function unknownFunction(scenario: Scenario, source: StepSource): Problem {
  const name = functionRefOf(source.step);
  const image = stringAt(installedAs(scenario, name)?.object, "spec", "package");
  const lines = [
    `step ${JSON.stringify(source.name)} calls ${JSON.stringify(name)}, ${whyUnknown(scenario, source)}. To call the real function, start it and give its address:`,
    `  docker run --rm -p 127.0.0.1:9443:9443 ${image && !image.startsWith("-") ? shellWord(image) : "ITS_PACKAGE"} --insecure`,
    `  fixpoint serve . --function ${shellWord(`${name}=127.0.0.1:9443`)}`,
    `The check, trace, render and test commands take the same flag. To skip it, put ${JSON.stringify({ function: name, skip: true })} in ${recordingPath(name)}; a "response" in place of "skip" answers for it.`,
  ];
  return { message: lines.join("\n"), range: source.locate(["functionRef", "name"]), unknownFunction: name };
}
