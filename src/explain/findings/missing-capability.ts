import { own } from "../../kube/json.ts";
import { setSetting } from "../../scenario/edits/settings.ts";
import { cellOf, type Evidence, functionOf } from "../evidence.ts";
import { offer } from "../fixes/edits.ts";
import { lookupRange, selectorsOf } from "../lookups/lookups.ts";
import { lasting, type Occurrence, once } from "../occurrence.ts";
import { quoted } from "../wording.ts";

export function* missingCapability({
  servesRequiredResources,
  trace,
  steps,
  sources,
  files,
}: Evidence): Generator<Occurrence> {
  if (servesRequiredResources) return;
  const crossplane = `Crossplane ${trace.crossplane}`;
  const fixes = offer("Run on Crossplane v2.4", () => setSetting(files, ["crossplane"], "v2.4"));

  for (const run of steps) {
    const [asked] = selectorsOf(run.final).keys();
    if (asked !== undefined && run.final.cached && run.step.passes.length > 1) {
      const message = `On ${crossplane} the response cache answers pass 2 of step "${run.step.name}" with the response of pass 1, so the function never sees "${asked}". Turn the cache off, or return no TTL.`;
      yield lasting(message, () => ({
        severity: "warning",
        message,
        range: lookupRange(run, asked),
        cell: cellOf(run),
        fixes,
      }));
    }
    const { resources = {}, extraResources, schemas = {} } = run.final.response?.requirements ?? {};
    const fields = {
      "requirements.resources": Object.keys(resources).filter((key) => !own(extraResources, key)),
      "requirements.schemas": Object.keys(schemas),
    };
    for (const [field, keys] of Object.entries(fields)) {
      const [key] = keys;
      if (key === undefined) continue;
      const advice =
        functionOf(run)?.advice?.unservedLookup ??
        "It serves only the old field, extra_resources, and advertises no capabilities.";
      const message = `${crossplane} ignores ${field}, so step "${run.step.name}" never receives ${quoted(keys)}, and nothing fails. ${advice}`;
      yield {
        key: message,
        standing: true,
        report: () => ({
          severity: "warning",
          message,
          range: lookupRange(run, key),
          cell: cellOf(run, "requirements", key),
          fixes,
        }),
      };
    }
  }
  for (const { step, name, locate } of sources) {
    if (step.requirements === undefined) continue;
    const message = `${crossplane} does not know a step's own requirements, so nothing is fetched for step "${name}" before its first call.`;
    yield once({ severity: "warning", message, range: locate(["requirements"]), fixes });
  }
}
