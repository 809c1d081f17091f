import { functionRefOf, installedAs } from "../functions/recognition.ts";
import { stringAt } from "../kube/json.ts";
import { recordingPath } from "../scenario/recorded.ts";
import type { Problem, Scenario } from "../scenario/scenario.ts";
import type { StepSource } from "../scenario/steps.ts";

/** People paste these commands into a shell, and the words come from a stranger's link. */
function shellWord(text: string): string {
  return /^\w[\w@%+=:,./-]*$/.test(text) ? text : `'${text.replaceAll(/\p{Cc}/gu, "").replaceAll("'", "'\\''")}'`;
}

export function unknownFunction(scenario: Scenario, source: StepSource): Problem {
  const name = functionRefOf(source.step);
  const image = stringAt(installedAs(scenario, name)?.object, "spec", "package");
  const lines = [
    `step ${JSON.stringify(source.name)} calls ${JSON.stringify(name)}, which is not built in. To call the real function, start it and give its address:`,
    `  docker run --rm -p 127.0.0.1:9443:9443 ${image && !image.startsWith("-") ? shellWord(image) : "ITS_PACKAGE"} --insecure`,
    `  fixpoint serve . --function ${shellWord(`${name}=127.0.0.1:9443`)}`,
    `The trace, render and test commands take the same flag. To skip it, put ${JSON.stringify({ function: name, skip: true })} in ${recordingPath(name)}; a "response" in place of "skip" answers for it.`,
  ];
  return { message: lines.join("\n"), range: source.locate(["functionRef", "name"]), unknownFunction: name };
}
