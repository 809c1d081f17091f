import { own } from "../../kube/json.ts";
import type { RequirementRead } from "../../trace/notes.ts";
import { cellOf, type Evidence, type StepRun, stepRange } from "../evidence.ts";
import { deliveredCount, isDeclared, lookupsOf } from "../lookups/lookups.ts";
import type { Occurrence, Report } from "../occurrence.ts";
import { didYouMean } from "../spelling.ts";

const FIELD_NAMES = { resources: "requiredResources", extraResources: "extraResources" } as const;

export function* neverRequested(evidence: Evidence): Generator<Occurrence> {
  const asked = new Map<string, Set<string>>();
  for (const run of evidence.steps) {
    const keys = asked.get(run.step.name) ?? new Set();
    for (const key of lookupsOf(run).keys()) keys.add(key);
    asked.set(run.step.name, keys);
  }
  for (const run of evidence.steps) {
    const reads = run.final.notes?.reads ?? [];
    for (const read of reads) {
      const report = asked.get(run.step.name)?.has(read.name)
        ? () => wrongField(run, read, reads)
        : () => unasked(run, read, asked);
      yield { key: `${run.step.name} ${read.name} ${read.field}`, standing: run.run.standing, report };
    }
  }
}

function unasked(
  run: StepRun,
  { name, range, why, optional, inContext }: RequirementRead,
  asked: ReadonlyMap<string, ReadonlySet<string>>,
): Report | undefined {
  const declared = why === undefined && isDeclared(run, name);
  const failed = run.step.outcome !== "stable";
  if (deliveredCount(run.final, name) !== undefined || (declared && failed)) return undefined;
  const [elsewhere] = [...asked].find(([, keys]) => keys.has(name)) ?? [];
  // Another step's optional lookup may leave the context empty.
  if (inContext && elsewhere) return undefined;
  const hint = elsewhere
    ? ` Step "${elsewhere}" asks for it, but a step receives only what it asks for itself.`
    : didYouMean(name, asked.get(run.step.name) ?? []);
  const advice =
    why === undefined ? hint : didYouMean(name, inContext ? [...asked.values()].flatMap((keys) => [...keys]) : []);
  const intended = why === undefined ? declared && !advice : !failed && optional;
  return {
    severity: intended ? "info" : "warning",
    message: `Step "${run.step.name}" ${why ? `never asks for "${name}": ${why}` : `reads "${name}" but never asks for it`}.${advice || " That is not the same as a lookup that found nothing."}`,
    range: range ?? stepRange(run),
    cell: cellOf(run, "received", name),
  };
}

/** The key was asked for and delivered, but in the field that the code does not look in. */
function wrongField(
  run: StepRun,
  { name, field, range }: RequirementRead,
  reads: readonly RequirementRead[],
): Report | undefined {
  if (
    field === "either" ||
    run.final.prefetched.includes(name) ||
    own(run.final.request[FIELD_NAMES[field]], name) ||
    deliveredCount(run.final, name) === undefined
  )
    return undefined;
  if (reads.some((read) => read.name === name && read.field !== field)) return undefined;
  const other = FIELD_NAMES[field === "resources" ? "extraResources" : "resources"];
  const toldAlready = run.final.notes?.ignored?.some(({ requirement }) => requirement === name);
  return {
    severity: toldAlready ? "info" : "warning",
    message: `Step "${run.step.name}" reads "${name}" from ${FIELD_NAMES[field]}, where it was never requested. Crossplane delivered it in ${other}.`,
    range,
    cell: cellOf(run, "received", name),
  };
}
