import { jsonEqual, mapValues, objectAt, own } from "../../kube/json.ts";
import { printYaml } from "../../kube/print-yaml.ts";
import type { CuefnVerdict } from "../../trace/trace.ts";
import { cellOf, desiredAfter, type Evidence, functionOf, type StepRun } from "../evidence.ts";
import { lookupRange, selectorsOf } from "../lookups/lookups.ts";
import { type Occurrence, once } from "../occurrence.ts";
import type { Probe } from "../probe.ts";
import { agree, excerpt, quoted } from "../wording.ts";

/** Asks what a function's own command makes of each of its steps in the first reconcile. */
export async function cuefnTwoPass(
  { reconciles }: Evidence,
  probe: Probe,
): Promise<{ verdicts: CuefnVerdict[]; occurrences: Occurrence[] }> {
  const verdicts: CuefnVerdict[] = [];
  const occurrences: Occurrence[] = [];
  const first = reconciles.find(({ steps }) => steps.length > 0);
  for (const run of first?.steps.filter((each) => functionOf(each)?.ownCommand) ?? []) {
    const result = await probe.ownRender(run);
    if (!result) continue;
    const settled = run.step.outcome === "stable";
    const place = { reconcile: run.run.index, step: run.step.name };
    if ("error" in result) {
      verdicts.push({ ...place, agrees: !settled, error: result.error });
      if (settled) occurrences.push(rejection(run, result.error));
      continue;
    }
    const objects = mapValues(objectAt(result.printed, "resources") ?? {}, (each) => objectAt(each, "object") ?? {});
    const ours = Object.fromEntries(
      run.final.notes?.resources?.map(({ name }) => [name, own(desiredAfter(run), name)?.resource ?? {}]) ?? [],
    );
    verdicts.push({ ...place, agrees: settled && jsonEqual(objects, ours), output: printYaml(result.printed) });
  }
  return { verdicts, occurrences };
}

function rejection(run: StepRun, error: string): Occurrence {
  const [firstPass = run.final] = run.step.passes;
  const askedFirst = selectorsOf(firstPass);
  const later = [...selectorsOf(run.final)]
    .filter(([key, selector]) => JSON.stringify(askedFirst.get(key)) !== JSON.stringify(selector))
    .map(([key]) => key);
  const why =
    later.length > 0
      ? `it stops after two passes, and ${quoted(later)} ${agree(later, "depends", "depend")} on an earlier lookup`
      : excerpt(error, 300);
  return once({
    severity: "info",
    message: `Crossplane settles step "${run.step.name}" in ${run.step.passes.length} passes, but \`${functionOf(run)?.ownCommand}\` would reject it: ${why}.`,
    range: lookupRange(run, later[0] ?? ""),
    cell: cellOf(run, later.length > 0 ? "requirements" : undefined, later[0]),
  });
}
