import { builtInOfStep } from "../../functions/registry.ts";
import { stringAt } from "../../kube/json.ts";
import type { TextEdit } from "../../kube/source.ts";
import { pipelineOf } from "../../scenario/compositions.ts";
import { rewriteAsPipeline } from "../../scenario/edits/to-pipeline.ts";
import { appendDocuments } from "../../scenario/edits/values.ts";
import { nameOf } from "../../scenario/objects.ts";
import { type ConvertedComposition, isConverted } from "../../scenario/resources-mode.ts";
import type { Evidence } from "../evidence.ts";
import { offer } from "../fixes/edits.ts";
import { lasting, type Occurrence } from "../occurrence.ts";

/** A list of Functions must gain those that the new steps call, or the rewritten Composition would not run. */
function installFunctions({ files, scenario }: Evidence, composition: ConvertedComposition): TextEdit[] {
  const list = scenario.roles.find(({ role, named }) => role === "functions" && named)?.range.file;
  const installed = new Set(scenario.functions.map(nameOf));
  const missing = pipelineOf(composition).flatMap((step) => {
    const name = stringAt(step, "functionRef", "name") ?? "";
    const spec = { package: builtInOfStep(step)?.package ?? "" };
    return installed.has(name)
      ? []
      : [{ apiVersion: "pkg.crossplane.io/v1", kind: "Function", metadata: { name }, spec }];
  });
  return list === undefined || list === composition.file ? [] : appendDocuments(files, list, missing);
}

export function* converted(evidence: Evidence): Generator<Occurrence> {
  const ran = new Set(evidence.steps.map(({ source }) => source?.composition));
  for (const [index, composition] of evidence.scenario.compositions.entries()) {
    const name = nameOf(composition);
    if (!isConverted(composition) || (index > 0 && !ran.has(name))) continue;
    yield lasting(name, () => ({
      severity: "info",
      message: `Composition ${name} is in Resources mode, which Crossplane v2 removed. It ran converted to a function-patch-and-transform pipeline, as \`crossplane beta convert pipeline-composition\` would write it.`,
      range: composition.original.locate(["spec", "resources"]),
      fixes: offer("Rewrite as a pipeline", () => [
        ...rewriteAsPipeline(evidence.files, composition),
        ...installFunctions(evidence, composition),
      ]),
    }));
  }
}
