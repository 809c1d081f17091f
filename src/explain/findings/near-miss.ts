import { displayName } from "../../kube/identity.ts";
import { memo } from "../../kube/memo.ts";
import type { ResourceSelectorJson } from "../../protocol/messages.ts";
import { cellOf, type Evidence, functionOf, type StepRun } from "../evidence.ts";
import { culpritOf, type Lookup } from "../lookups/culprit.ts";
import { type Difference, differences, typeDifferences } from "../lookups/differences.ts";
import { deliveredCount, lookupsOf } from "../lookups/lookups.ts";
import { type Known, objectsByKind } from "../lookups/objects.ts";
import type { Occurrence, Report } from "../occurrence.ts";
import { agree, listed } from "../wording.ts";

const MOST_CANDIDATES = 5;

interface Candidate extends Known {
  readonly difference: Difference;
  readonly likely: boolean;
}

export function* nearMiss(evidence: Evidence): Generator<Occurrence> {
  const objectsAt = objectsByKind(evidence.scenario);
  for (const run of evidence.steps) {
    const refused = new Set(run.final.fetched.filter(({ error, denied }) => error && !denied).map(({ key }) => key));
    for (const [key, selector] of lookupsOf(run)) {
      if (deliveredCount(run.final, key) !== 0 && !refused.has(key)) continue;
      const lookup = { run, key, selector };
      yield {
        key: JSON.stringify([run.step.name, key, selector]),
        standing: run.run.standing,
        report: () => reportOf(evidence, lookup, candidatesFor(evidence, selector, objectsAt(run.run.reconcile.at))),
      };
    }
  }
}

const everFetched = memo(
  ({ steps }: Evidence) =>
    new Set(
      steps.flatMap(({ step }) => step.passes.flatMap(({ fetched }) => fetched.flatMap(({ objects }) => objects))),
    ),
);

function candidatesFor(evidence: Evidence, selector: ResourceSelectorJson, kinds: readonly Known[][]): Candidate[] {
  const isNear = ([first]: readonly Known[]): boolean =>
    first !== undefined && typeDifferences(selector, first.identity).every(({ distance }) => distance !== "far");
  const candidates = kinds.filter(isNear).flatMap((objects) =>
    objects.flatMap((object): Candidate[] => {
      const [difference, other] = differences(selector, object);
      if (!difference || other || difference.distance === "far") return [];
      // An object that another lookup finds under its own name is a neighbour, such as another tenant's.
      const neighbour =
        difference.swap !== undefined &&
        (difference.field === "name" || difference.field === "namespace") &&
        everFetched(evidence).has(displayName(object.identity));
      return [{ ...object, difference, likely: difference.distance === "slip" && !neighbour }];
    }),
  );
  return candidates.sort((a, b) => Number(b.likely) - Number(a.likely)).slice(0, MOST_CANDIDATES);
}

/** What to do when the selector needs a namespace and cannot be given one. */
function withoutNamespace({ servesRequiredResources }: Evidence, run: StepRun): string | undefined {
  const onOldField = "This selector cannot have a namespace, so select by labels, which match in all namespaces.";
  return functionOf(run)?.advice?.noNamespace ?? (servesRequiredResources ? undefined : onOldField);
}

function reportOf(evidence: Evidence, lookup: Lookup, candidates: readonly Candidate[]): Report | undefined {
  const { run, key, selector } = lookup;
  const [nearest, ...rest] = candidates;
  if (!nearest) return undefined;
  const lacksNamespace = nearest.difference.field === "namespace" && !selector.namespace;
  const advice = lacksNamespace ? withoutNamespace(evidence, run) : undefined;
  const { range, fixes, origin } = culpritOf(evidence, lookup, nearest, nearest.difference);
  const others = rest.map(({ identity }) => displayName(identity));
  const more = others.length > 0 ? `${listed(others)} ${agree(others, "is", "are")} also one field away.` : "";
  return {
    severity: nearest.likely || run.step.outcome === "fatal" ? "warning" : "info",
    message: [
      `"${key}" of step "${run.step.name}" found nothing: ${displayName(nearest.identity)} ${nearest.difference.phrase}.`,
      origin,
      advice ?? more,
    ]
      .filter(Boolean)
      .join(" "),
    range,
    cell: cellOf(run, "received", key),
    candidates: candidates.map(({ identity, difference }) => ({
      object: displayName(identity),
      differs: difference.phrase,
    })),
    fixes: advice ? [] : fixes,
  };
}
