import { printFieldPath } from "../kube/field-path/syntax.ts";
import { isObject, type Json, mapValues, own, valueAt } from "../kube/json.ts";
import type { Fix } from "../trace/finding.ts";
import type { Read } from "../trace/notes.ts";
import { type Evidence, observedIn, type StepRun } from "./evidence.ts";
import { meantPath } from "./field-hint.ts";
import { unappliedDefault } from "./fixes/nested-default.ts";
import { deliveredTo } from "./lookups/lookups.ts";
import { didYouMean } from "./spelling.ts";
import { excerpt, listed, quoted } from "./wording.ts";

/** The value in a step's last request that a read's path starts from. */
function rootOf(run: StepRun, { from, name }: Read): Json | undefined {
  const { request, notes } = run.final;
  const observed = observedIn(run);
  switch (from) {
    case "xr":
      return request.observed?.composite?.resource;
    case "context":
      return request.context ?? {};
    case "other":
      return notes?.saw?.value;
    case "lookup":
      return deliveredTo(run.final, name ?? "")?.map(({ resource }) => resource ?? {});
    case "connection":
      return own(observed, name ?? "") && (own(observed, name ?? "")?.connectionDetails ?? {});
    case "resource":
      if (name !== undefined) return own(observed, name)?.resource;
      return Object.keys(observed).length > 0 ? mapValues(observed, ({ resource }) => resource ?? {}) : undefined;
  }
}

export function valueRead(run: StepRun, read: Read): Json | undefined {
  return valueAt(rootOf(run, read), ...read.path) ?? undefined;
}

/** The path that a read which finds nothing probably meant. */
export function meantBy(run: StepRun, read: Read): string | undefined {
  return meantPath(rootOf(run, read), read.path);
}

function ownerOf({ from, name }: Read): string {
  return {
    xr: "the XR",
    context: "the context",
    other: "the request",
    lookup: `the lookup "${name}"`,
    connection: `the connection Secret of "${name}"`,
    resource: `the observed "${name}"`,
  }[from];
}

function instead(parent: Json | undefined): string {
  if (Array.isArray(parent)) return parent.length === 0 ? "is empty" : `is a list of ${parent.length}`;
  if (!isObject(parent)) return `is ${excerpt(JSON.stringify(parent), 60)}`;
  return Object.keys(parent).length === 0 ? "is empty" : `has ${listed(Object.keys(parent))}`;
}

export interface Missing {
  readonly text: string;
  /** The text goes on to say what to do. */
  readonly isExplained?: boolean;
  readonly fixes: Fix[];
}

/** Names the first part of a read's path that is not there, and what is there instead. Undefined if all of it is. */
export function whatIsMissing(evidence: Evidence, run: StepRun, read: Read): Missing | undefined {
  const { from, name, path } = read;
  const root = rootOf(run, read);
  if (valueRead(run, read) !== undefined || (root === undefined && name === undefined)) return undefined;
  if (root === undefined && from === "lookup") return { text: `"${name}" has not been delivered.`, fixes: [] };
  if (root === undefined) {
    const names = Object.keys(observedIn(run));
    const others =
      names.length > 0 ? `Only ${quoted(names)} ${names.length > 1 ? "are" : "is"}.` : "No resource is yet.";
    return { text: `"${name}" is not observed. ${others}${didYouMean(name ?? "", names)}`, fixes: [] };
  }
  const depth = path.findIndex((_, index) => valueAt(root, ...path.slice(0, index + 1)) === undefined);
  if (depth < 0) return { text: `${printFieldPath(path)} of ${ownerOf(read)} is null.`, fixes: [] };
  const above = path.slice(0, depth);
  const absent = printFieldPath(path.slice(0, depth + 1));
  const there = `${above.length > 0 ? printFieldPath(above) : "it"} ${instead(valueAt(root, ...above))}`;
  const meant = meantBy(run, read);
  const unapplied = from === "xr" ? unappliedDefault(evidence, run, path) : undefined;
  const hint = unapplied ? ` ${unapplied.text}` : meant ? ` Did you mean ${meant}?` : "";
  return {
    text: `There is no ${absent} in ${ownerOf(read)}: ${there}.${hint}`,
    isExplained: hint !== "",
    fixes: unapplied?.fixes ?? [],
  };
}
