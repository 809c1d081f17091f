import { displayName, identityOf } from "../../kube/identity.ts";
import { isObject, type Json, jsonEqual, objectAt, own } from "../../kube/json.ts";
import { groupKind } from "../../kube/metadata.ts";
import {
  cellOf,
  definedBy,
  desiredAfter,
  desiredBefore,
  type Evidence,
  lastStep,
  type ReconcileRun,
  type StepRun,
  stepRange,
  writerOf,
} from "../evidence.ts";
import { type Occurrence, once } from "../occurrence.ts";
import { listed, quoted } from "../wording.ts";
import { fights } from "./fight.ts";

/** The fields that one value has and another lacks. */
function lostFields(before: Json | undefined, after: Json | undefined, path: string): string[] {
  if (!isObject(before) || before === after) return [];
  return Object.entries(before).flatMap(([key, value]) => {
    const kept = isObject(after) ? own(after, key) : undefined;
    const here = path ? `${path}.${key}` : key;
    const empty = isObject(value) && Object.keys(value).length === 0;
    return kept === undefined && !empty ? [here] : lostFields(value, kept, here);
  });
}

export function* overwritten(evidence: Evidence): Generator<Occurrence> {
  const { steps, reconciles } = evidence;
  for (const run of steps.filter(({ step }) => step.outcome === "stable")) {
    for (const { name, range } of run.final.notes?.overwritten ?? []) {
      const message = `Step "${run.step.name}" writes "${name}" more than once, and only the last is kept. Give each resource a name of its own.`;
      yield once({ severity: "warning", message, range, cell: cellOf(run, "desired", name) });
    }
    yield* replacedResources(run);
    const [before, after] = [run.final.request, run.final.response].map((message) =>
      objectAt(message?.desired?.composite?.resource, "status"),
    );
    const lost = lostFields(before, after, "status");
    if (lost.length === 0) continue;
    const message = `Step "${run.step.name}" replaces the XR status that earlier steps wrote, which loses ${listed(lost)}. Write those fields in this step too, or run it first.`;
    const toldAlready = run.final.notes?.ignored?.some(({ losesStatus }) => losesStatus);
    yield once({ severity: toldAlready ? "info" : "warning", message, range: stepRange(run), cell: cellOf(run) });
  }
  for (const run of reconciles) yield* sharedObjects(run);
  yield* fights(evidence);
}

function* replacedResources(run: StepRun): Generator<Occurrence> {
  const defined = definedBy(run);
  for (const [name, { resource: before = {} }] of Object.entries(desiredBefore(run))) {
    const after = own(desiredAfter(run), name)?.resource;
    const isOtherKind = groupKind(identityOf(before)) !== groupKind(identityOf(after));
    if (!after || !(defined.has(name) || isOtherKind) || jsonEqual(before, after)) continue;
    const earlier = writerOf({ steps: run.run.steps.slice(0, run.run.steps.indexOf(run)) }, name).step?.step.name;
    const lost = lostFields(before, after, "");
    const effect = isOtherKind
      ? `with a ${before.kind === after.kind ? groupKind(identityOf(after)) : after.kind}`
      : lost.length > 0
        ? `and loses ${listed(lost)}`
        : "whole";
    yield once({
      // A step that reads the desired resource and writes it back with changes loses nothing, and means it.
      severity: isOtherKind || lost.length > 0 ? "warning" : "info",
      message: `Step "${run.step.name}" replaces the ${before.kind} that step "${earlier}" wrote as "${name}" ${effect}. Desired resources are keyed by that name and never merged.`,
      range: defined.get(name) ?? stepRange(run),
      cell: cellOf(run, "desired", name),
    });
  }
}

/** Two keys that name one object in the cluster. */
function* sharedObjects(run: ReconcileRun): Generator<Occurrence> {
  const last = lastStep(run);
  const keys = new Map<string, string>();
  for (const [key, { resource }] of Object.entries(last ? desiredAfter(last) : {})) {
    const identity = identityOf(resource);
    const object = `${groupKind(identity)} ${displayName(identity)}`;
    const other = keys.get(object);
    if (identity.name !== "") keys.set(object, key);
    if (other === undefined) continue;
    const { range, cell } = writerOf(run, key);
    yield once({
      severity: "warning",
      message: `${quoted([other, key])} are both ${displayName(identity)}, so each apply overwrites the other. Give them different names.`,
      range,
      cell,
    });
  }
}
