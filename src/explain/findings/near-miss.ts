import { displayName } from "../../kube/identity.ts";
import type { ResourceSelectorJson } from "../../protocol/messages.ts";
import { setValue } from "../../scenario/edits/values.ts";
import type { Fix } from "../../trace/finding.ts";
import { cellOf, type Evidence, type StepRun } from "../evidence.ts";
import { type Line, linesOf, offer } from "../fixes/lines.ts";
import { addNamespace, respell } from "../fixes/selector.ts";
import { type Difference, differences } from "../lookups/differences.ts";
import { deliveredCount, lookupRange, lookupsOf } from "../lookups/lookups.ts";
import { type Known, objectsAt } from "../lookups/objects.ts";
import type { Claim, Sighting } from "../sighting.ts";

const MOST_CANDIDATES = 5;
/** A template's note marks only a selector's first line. */
const SELECTOR_LINES = 5;

interface Candidate extends Known {
  readonly difference: Difference;
}

export function* nearMiss(evidence: Evidence): Generator<Sighting> {
  const objects = new Map<number, Known[]>();
  for (const run of evidence.steps) {
    const { at } = run.run.reconcile;
    for (const [key, selector] of lookupsOf(run)) {
      if (deliveredCount(run.final, key) !== 0) continue;
      yield {
        key: JSON.stringify([run.step.name, key, selector]),
        standing: run.run.standing,
        claim() {
          if (!objects.has(at)) objects.set(at, objectsAt(evidence.scenario, at));
          return claimFor(evidence, run, key, selector, objects.get(at) ?? []);
        },
      };
    }
  }
}

function claimFor(
  evidence: Evidence,
  run: StepRun,
  key: string,
  selector: ResourceSelectorJson,
  objects: readonly Known[],
): Claim | undefined {
  const candidates = objects
    .flatMap((object): Candidate[] => {
      const [difference, ...others] = differences(selector, object);
      return difference && others.length === 0 && difference.distance !== "far" ? [{ ...object, difference }] : [];
    })
    .sort((a, b) => Number(b.difference.distance === "slip") - Number(a.difference.distance === "slip"))
    .slice(0, MOST_CANDIDATES);
  const [nearest] = candidates;
  if (!nearest) return undefined;
  const range = lookupRange(run, key);
  const lacksNamespace = nearest.difference.field === "namespace" && !selector.namespace;
  const cannotSayNamespace =
    lacksNamespace && (run.step.builtIn === "function-hcl" || !evidence.servesRequiredResources);
  const advice = cannotSayNamespace
    ? " This selector cannot have a namespace, so select by labels, which match in all namespaces."
    : "";
  return {
    severity: nearest.difference.distance === "slip" ? "warning" : "info",
    message: `"${key}" of step "${run.step.name}" found nothing: ${displayName(nearest.identity)} ${nearest.difference.phrase}.${advice}`,
    range,
    cell: cellOf(run, "received", key),
    candidates: candidates.map(({ identity, difference }) => ({
      object: displayName(identity),
      differs: difference.phrase,
    })),
    fixes: cannotSayNamespace
      ? []
      : fixesFor(
          evidence,
          linesOf(evidence.files, range, range?.endLine === undefined ? SELECTOR_LINES : 0),
          nearest,
          lacksNamespace,
        ),
  };
}

function fixesFor(
  { files }: Evidence,
  lines: readonly Line[],
  { difference, identity, labels, source }: Candidate,
  lacksNamespace: boolean,
): Fix[] {
  if (lacksNamespace) return addNamespace(lines, identity.namespace);
  if (difference.swap) return respell(lines, ...difference.swap);
  const [key, value] = Object.entries(labels).find(([, each]) => typeof each !== "string") ?? [];
  if (difference.field !== "label" || key === undefined) return [];
  return offer(`Quote the label ${key}`, () =>
    setValue(files, source.locate([]), ["metadata", "labels", key], String(value)),
  );
}
