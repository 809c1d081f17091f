import { listAt } from "../../kube/json.ts";
import { setValue } from "../../scenario/edits/values.ts";
import type { Fix } from "../../trace/finding.ts";
import type { SourceError } from "../../trace/notes.ts";
import type { Evidence, StepRun } from "../evidence.ts";
import { offer } from "./edits.ts";

/** Sets a value in a step's input, if the step is written in a Composition's pipeline. */
export function setInput(
  { files, scenario }: Evidence,
  { source }: StepRun,
  { title, path, value }: NonNullable<SourceError["cure"]>,
): Fix[] {
  return scenario.compositions.flatMap((composition) => {
    const index = source ? listAt(composition.object, "spec", "pipeline").indexOf(source.step) : -1;
    if (index < 0) return [];
    return offer(title, () =>
      setValue(files, composition.locate([]), ["spec", "pipeline", index, "input", ...path], value),
    );
  });
}
