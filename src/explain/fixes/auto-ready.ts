import { autoReady } from "../../functions/auto-ready/descriptor.ts";
import { identityOf } from "../../kube/identity.ts";
import { listAt, stringAt } from "../../kube/json.ts";
import { appendDocument, setValue } from "../../scenario/edits/values.ts";
import type { Fix } from "../../trace/finding.ts";
import type { Evidence, StepRun } from "../evidence.ts";
import { offer } from "./edits.ts";

const NAME = autoReady.name;
const FUNCTION = {
  apiVersion: "pkg.crossplane.io/v1",
  kind: "Function",
  metadata: { name: NAME },
  spec: { package: autoReady.package },
};

/** Appends the step, and its Function if the scenario lists Functions. A Composition that is only implied has no file to edit. */
export function addAutoReady({ files, scenario }: Evidence, { source }: StepRun): Fix[] {
  const composition = scenario.compositions.find(({ object }) => identityOf(object).name === source?.composition);
  if (!composition || !/\.(ya?ml|json)$/.test(composition.file)) return [];
  const installed = scenario.functions.find(({ object }) => stringAt(object, "spec", "package")?.includes(NAME));
  const step = { step: "auto-ready", functionRef: { name: installed ? identityOf(installed.object).name : NAME } };
  const [other] = scenario.functions;
  return offer("Add a function-auto-ready step", () => [
    ...setValue(
      files,
      composition.locate([]),
      ["spec", "pipeline", listAt(composition.object, "spec", "pipeline").length],
      step,
    ),
    ...(other && !installed ? appendDocument(files, other.file, FUNCTION) : []),
  ]);
}
