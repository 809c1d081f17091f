import { printFieldPath } from "../../kube/field-path/syntax.ts";
import { type Path, stringAt } from "../../kube/json.ts";
import { isOnLinesOf, type SourceRange } from "../../kube/source.ts";
import type { ResourceSelectorJson } from "../../protocol/messages.ts";
import { setValue } from "../../scenario/edits/values.ts";
import type { Fix } from "../../trace/finding.ts";
import { type Evidence, type StepRun, writtenXr } from "../evidence.ts";
import { offer } from "../fixes/edits.ts";
import { addNamespace, respell } from "../fixes/selector.ts";
import { linesOf } from "../lines.ts";
import { valueRead } from "../missing-value.ts";
import type { Difference } from "./differences.ts";
import { lookupRange, type SelectorField, selectorField } from "./lookups.ts";
import type { Known } from "./objects.ts";

export interface Lookup {
  readonly run: StepRun;
  readonly key: string;
  readonly selector: ResourceSelectorJson;
}

/** The place that keeps a selector from matching an object. */
export interface Culprit {
  readonly range: SourceRange | undefined;
  readonly fixes: Fix[];
  /** A sentence on where the value came from, when that is not the selector. */
  readonly origin?: string;
}

function pathOf({ field, label = "" }: Difference): Path {
  return field === "label" ? ["matchLabels", label] : [field === "name" ? "matchName" : field];
}

export function culpritOf(evidence: Evidence, lookup: Lookup, object: Known, difference: Difference): Culprit {
  const { files } = evidence;
  const { run, key, selector } = lookup;
  const whole = lookupRange(run, key);
  if (difference.field === "namespace" && !selector.namespace) return lackingNamespace(evidence, lookup, object);

  const { label } = difference;
  const wanted = label === undefined ? undefined : selector.matchLabels?.labels?.[label];
  const given = label === undefined ? undefined : object.labels[label];
  if (label !== undefined && given !== undefined && typeof given !== "string" && String(given) === wanted) {
    const path = ["metadata", "labels", label];
    const fixes = offer(`Quote the label ${label}`, () =>
      setValue(files, object.source.locate([]), path, String(given)),
    );
    return { range: object.source.locate(path), fixes };
  }

  const field = selectorField(run, key, pathOf(difference));
  const range = field?.range ?? whole;
  const [from = wanted, to] = difference.swap ?? [];
  if (from === undefined) return { range, fixes: [] };
  const fixes = to === undefined ? [] : respell(linesOf(files, range), from, to);
  if (fixes.length > 0 || !field) return { range, fixes };
  return (
    computed(evidence, run, field, from, to ?? (typeof given === "string" ? given : undefined), to !== undefined) ?? {
      range,
      fixes: moveTo(evidence, object, difference),
    }
  );
}

/** Where the type is written apart from the name, several selectors share it, and the namespace goes there. */
function lackingNamespace({ files }: Evidence, { run, key }: Lookup, { identity }: Known): Culprit {
  const whole = lookupRange(run, key);
  const kind = selectorField(run, key, ["kind"])?.range;
  const range = kind && !isOnLinesOf(kind, whole) ? kind : whole;
  const isWritten = linesOf(files, whole).some(({ text }) => /\bnamespace"?\s*:/.test(text));
  return { range, fixes: isWritten ? [] : addNamespace(linesOf(files, range), identity.namespace) };
}

/** A word that is put together from a value of the XR and fixed text, of which one is wrong. */
function computed(
  evidence: Evidence,
  run: StepRun,
  field: SelectorField,
  from: string,
  to: string | undefined,
  isSlip: boolean,
): Culprit | undefined {
  const xr = writtenXr(evidence, run.run);
  for (const read of field.reads.filter((each) => each.from === "xr")) {
    const value = valueRead(run, read);
    if (typeof value !== "string" || value === "" || !from.includes(value) || to === undefined) continue;
    const [before, after] = [from.slice(0, from.indexOf(value)), from.slice(from.indexOf(value) + value.length)];
    const isValueWrong = to.length > before.length + after.length && to.startsWith(before) && to.endsWith(after);
    if (!isValueWrong) {
      const [right, wrong] = to.startsWith(before + value)
        ? [to.slice(before.length + value.length), after]
        : [to.slice(0, to.indexOf(value)), before];
      if (to.includes(value))
        return { range: field.range, fixes: respell(linesOf(evidence.files, field.range), wrong, right) };
    } else if (xr && read.path[0] === "spec" && stringAt(xr.object, ...read.path) === value) {
      const meant = to.slice(before.length, to.length - after.length);
      const edit = () => setValue(evidence.files, xr.locate([]), read.path, meant);
      return {
        range: xr.locate(read.path),
        origin: `The selector takes ${value} from the XR's ${printFieldPath(read.path)}.`,
        fixes: isSlip ? offer(`Change ${value} to ${meant}`, edit) : [],
      };
    }
  }
  return undefined;
}

/** A selector that follows the XR's namespace is right as it is, so the object is what moves. */
function moveTo({ files }: Evidence, { source, identity }: Known, { field, swap }: Difference): Fix[] {
  if (field !== "namespace" || !swap) return [];
  return offer(`Move ${identity.name} to namespace ${swap[0]}`, () =>
    setValue(files, source.locate([]), ["metadata", "namespace"], swap[0]),
  );
}
