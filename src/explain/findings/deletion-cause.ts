import { printFieldPath } from "../../kube/field-path/syntax.ts";
import { displayName, identityOf } from "../../kube/identity.ts";
import { isObject, type Json, type JsonObject, jsonEqual, leavesOf, own } from "../../kube/json.ts";
import { groupKind } from "../../kube/metadata.ts";
import { isOnLinesOf } from "../../kube/source.ts";
import type { Awaited, Read, ResourceDefinition, Withheld } from "../../trace/notes.ts";
import type { Trace } from "../../trace/trace.ts";
import {
  cellOf,
  desiredAfter,
  desiredBefore,
  earlierThan,
  lastStep,
  observedIn,
  type StepRun,
  stepRange,
} from "../evidence.ts";
import { deliveredTo, lookupsOf } from "../lookups/lookups.ts";
import { valueRead } from "../missing-value.ts";
import type { Report } from "../occurrence.ts";
import { agree, excerpt, listed } from "../wording.ts";

export interface Cause extends Pick<Report, "range" | "cell"> {
  readonly why: string;
  /** It comes and goes with the state of other resources, whatever the user wants. */
  readonly accidental?: boolean;
}

/** A resource that has gone from the desired state. */
interface Gone {
  readonly name: string;
  readonly object: JsonObject;
  /** The step that made it when it was last desired, where it did, and the same step now. */
  readonly made?: { readonly before: StepRun; readonly definition: ResourceDefinition; readonly now: StepRun };
}

const isObserved = ({ from, path }: Read): boolean =>
  from === "resource" || from === "connection" || (from === "xr" && path[0] === "status");
const spelled = (awaited: readonly Awaited[]): string =>
  listed([...new Set(awaited.map(({ text }) => `\`${excerpt(text)}\``))]);

/** Why an existing resource is not in the desired state that the last step gives. */
export function causeOf(trace: Trace, last: StepRun, name: string, object: JsonObject): Cause {
  const gone = { name, object, made: lastMade(last, name) };
  for (const run of last.run.steps.toReversed()) {
    const cell = cellOf(run, "desired", name);
    const looped = gone.made?.now === run ? lostItem(trace, gone) : undefined;
    // A name that is computed in a loop is noted as it is written, so it is known by its place.
    const place = gone.made?.now === run ? gone.made.definition.range : undefined;
    const withheld = run.final.notes?.withheld ?? [];
    const held =
      withheld.find((each) => each.name === name) ??
      withheld.find(({ block, range }) => block === "resource" && isOnLinesOf(range, place));
    const cause = looped ?? (held && heldBack(run, held));
    if (cause) return { ...cause, cell };
    if (own(desiredBefore(run), name)) {
      return {
        why: `step "${run.step.name}" drops it from the desired state`,
        accidental: true,
        range: stepRange(run),
        cell,
      };
    }
  }
  return unproduced(last, gone);
}

function lastMade(last: StepRun, name: string): Gone["made"] {
  for (const earlier of earlierThan(last.run)) {
    if (!lastStep(earlier)) continue;
    for (const before of earlier.steps.toReversed()) {
      const definition = before.final.notes?.resources?.find((each) => each.name === name);
      const now = last.run.steps.find(({ step }) => step.name === before.step.name);
      if (definition && now) return { before, definition, now };
    }
    return undefined;
  }
  return undefined;
}

function heldBack(run: StepRun, { cause, waitsFor, range }: Withheld): Cause {
  return {
    why:
      cause === "guard"
        ? `its guard ${spelled(waitsFor)} in step "${run.step.name}" is false or empty`
        : `step "${run.step.name}" defers it until it has ${spelled(waitsFor)}`,
    accidental: cause !== "guard" || waitsFor.some(({ reads = [] }) => reads.some(isObserved)),
    range: waitsFor[0]?.range ?? range,
  };
}

/** The item that a loop had when it made the resource, and has no longer. */
function lostItem(trace: Trace, { name, object, made }: Gone): Cause | undefined {
  if (!made) return undefined;
  const { before, definition, now } = made;
  const texts = [name, ...[...leavesOf(object)].map(([, value]) => String(value))];
  /** Of several that went at once, those that the resource mentions. */
  const concerned = <Item>(items: Item[], word: (item: Item) => string): Item[] => {
    const mentioned = items.filter((item) => texts.some((text) => text.includes(word(item))));
    return mentioned.length > 0 ? mentioned : items;
  };
  for (const { text, range, reads = [] } of definition.loops?.toReversed() ?? []) {
    const loop = `the loop over \`${excerpt(text)}\` in step "${now.step.name}" no longer makes it`;
    const objects = concerned(
      reads.flatMap((read) => lostObjects(before, now, read)),
      (each) => identityOf(each).name,
    );
    if (objects.length > 0) {
      const names = [...new Set(objects.map((each) => displayName(identityOf(each))))];
      const deleted = trace.timeline?.filter(({ type, at }) => type === "delete" && at <= now.run.reconcile.at) ?? [];
      const wentAway = names.every((each) => deleted.some(({ object }) => object && displayName(object) === each));
      const fate = wentAway
        ? agree(names, "was deleted", "were deleted")
        : `${agree(names, "is", "are")} no longer found by the lookup`;
      return { why: `${listed(names)} ${fate}, so ${loop}`, range };
    }
    for (const read of reads.filter(({ from }) => from === "xr" || from === "resource")) {
      const items = concerned(lostItems(valueRead(before, read), valueRead(now, read)), (item) => item);
      const owner = read.from === "xr" ? "the XR" : `"${read.name}"`;
      if (items.length > 0 && read.path.length > 0) {
        return {
          why: `${printFieldPath(read.path)} of ${owner} no longer has ${listed(items)}, so ${loop}`,
          range,
          accidental: isObserved(read),
        };
      }
    }
  }
  return undefined;
}

/** What a lookup found before and does not now. What is read from the context may come from any step's lookup. */
function lostObjects(before: StepRun, now: StepRun, { from, name }: Read): JsonObject[] {
  const steps = from === "context" ? before.run.steps : from === "lookup" ? [before] : [];
  return steps.flatMap((earlier) => {
    const later = now.run.steps.find(({ step }) => step.name === earlier.step.name);
    return (name === undefined ? [...lookupsOf(earlier).keys()] : [name]).flatMap((key) => {
      const kept = new Set(
        later && deliveredTo(later.final, key)?.map(({ resource }) => displayName(identityOf(resource))),
      );
      const found = deliveredTo(earlier.final, key)?.map(({ resource = {} }) => resource) ?? [];
      return found.filter((object) => !kept.has(displayName(identityOf(object))));
    });
  });
}

/** The keys or items that a collection has lost, each as a word. */
function lostItems(before: Json | undefined, now: Json | undefined): string[] {
  if (isObject(before)) return Object.keys(before).filter((key) => !isObject(now) || own(now, key) === undefined);
  const kept = Array.isArray(now) ? now : [];
  const lost = Array.isArray(before) ? before.filter((item) => !kept.some((other) => jsonEqual(item, other))) : [];
  return lost
    .map((item) => (isObject(item) ? (item.name ?? item) : item))
    .map((item) => (typeof item === "string" ? item : excerpt(JSON.stringify(item), 60)));
}

function unproduced(last: StepRun, { name, object, made }: Gone): Cause {
  type Resources = ReturnType<typeof observedIn>;
  const ofKind = (state: Resources): string[] =>
    Object.keys(state).filter((key) => groupKind(identityOf(state[key]?.resource)) === groupKind(identityOf(object)));
  const [desired, observed] = [desiredAfter(last), observedIn(last)];
  const [added, lost] = [
    ofKind(desired).filter((key) => !own(observed, key)),
    ofKind(observed).filter((key) => !own(desired, key)),
  ];
  const [successor] = added.length === 1 && lost.length === 1 ? added : [];
  const renamed =
    successor === undefined
      ? ""
      : `, and "${successor}" is new: resources are matched by this name alone, so a rename replaces the object`;

  const loop = made?.definition.loops?.at(-1);
  if (made && loop) {
    const why = `the loop over ${spelled([loop])} in step "${made.now.step.name}" no longer makes it${renamed}`;
    return { why, range: loop.range, cell: cellOf(made.now, "desired", name) };
  }
  // With no earlier reconcile to go by, a loop that makes its like is the place to look.
  const stem = (key: string): string => key.split(/[-_.]|\d/, 1).join("");
  const siblings = new Set(ofKind(desired).filter((key) => stem(key) === stem(name)));
  for (const run of made ? [] : last.run.steps) {
    const sibling = run.final.notes?.resources?.find((each) => each.loops && siblings.has(each.name));
    if (!sibling?.loops) continue;
    const why = `no step produces it, and the loop over ${spelled(sibling.loops)} in step "${run.step.name}", which makes "${sibling.name}", has no item for it${renamed}`;
    return { why, range: sibling.loops.at(-1)?.range, cell: cellOf(run, "desired", name) };
  }
  const writer = made?.now ?? last.run.steps.find(({ final }) => final.notes?.resources?.length) ?? last;
  return {
    why: `no step produces it${renamed}`,
    range: made && stepRange(made.now),
    cell: cellOf(writer, "desired", name),
  };
}
