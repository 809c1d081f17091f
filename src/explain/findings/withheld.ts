import { conditionOf } from "../../kube/conditions.ts";
import { printFieldPath } from "../../kube/field-path/syntax.ts";
import { own } from "../../kube/json.ts";
import type { Awaited, Read, Withheld } from "../../trace/notes.ts";
import { cellOf, desiredAfter, type Evidence, functionOf, observedIn, type StepRun, stepRange } from "../evidence.ts";
import { deliveredCount } from "../lookups/lookups.ts";
import { meantBy, valueRead } from "../missing-value.ts";
import type { Occurrence, Report } from "../occurrence.ts";
import { isSlip } from "../spelling.ts";
import { excerpt, listed } from "../wording.ts";

const MOST_DEPENDENCIES = 2;

export function* withheld({ steps }: Evidence): Generator<Occurrence> {
  for (const run of steps.filter(({ step }) => step.outcome === "stable")) {
    for (const held of run.final.notes?.withheld ?? []) {
      if (held.within !== undefined || held.waitsFor.some(({ problem }) => problem !== undefined)) continue;
      if (held.cause === "guard" && !(run.run.standing && isWaiting(run, held))) continue;
      yield {
        key: `${run.step.name} ${held.block} ${held.name} ${held.range?.line}`,
        standing: run.run.standing,
        report: () => reportOf(run, held),
      };
    }
  }
}

/** Whether a false guard waits for something outside the XR's spec. Most are options that the XR leaves off. */
export function isWaiting(run: StepRun, { name, waitsFor, switchedOff }: Withheld): boolean {
  if (switchedOff || own(observedIn(run), name)) return false;
  // Once all resources are ready, only a guard that is known to test one of their fields may still be waiting for them.
  const isSettled = conditionOf(run.run.reconcile.composite, "Ready")?.status === "True";
  const mayChange = (read: Read): boolean => {
    if (read.from === "resource" || read.from === "connection") return !isSettled;
    if (read.from === "lookup") return !deliveredCount(run.final, read.name ?? "");
    return read.from === "xr" ? read.path[0] === "status" : read.from !== "other" || read.path.length > 0;
  };
  return waitsFor.some((each) => (each.resource !== undefined && isExact(each)) || each.reads?.some(mayChange));
}

/** Otherwise its reads are all that went into a variable, of which the guard may test any part. */
function isExact({ reads = [] }: Awaited): boolean {
  return !reads.some(({ from, path }) => from === "other" && path.length === 0);
}

/** What was probably meant by something that will never come: a misspelt resource name, or field of the XR. */
function respelt(run: StepRun, { cause }: Withheld, { text, resource, reads = [] }: Awaited): string | undefined {
  const field = reads.find(({ from, path }) => from === "other" || (from === "xr" && path[0] === "spec"));
  if (field && !resource) return meantBy(run, field);
  const name = resource?.name ?? (cause === "sequence" ? text : undefined);
  const names = new Set(
    run.run.steps.flatMap((each) => [
      ...Object.keys(desiredAfter(each)),
      ...Object.keys(observedIn(each)),
      ...(each.final.notes?.withheld?.map((held) => held.name) ?? []),
    ]),
  );
  const meant = name === undefined || names.has(name) ? undefined : [...names].find((each) => isSlip(name, each));
  return meant && `"${meant}"`;
}

/** A name that was never computed is only code, so its place stands in for it. */
export function heldName({ name, computed, range }: Withheld): string {
  return computed ? `the ${computed.kind ?? "resource"}${range ? ` of line ${range.line}` : ""}` : `"${name}"`;
}

function reportOf(run: StepRun, held: Withheld): Report {
  const { cause, block, name, computed, range, waitsFor } = held;
  const named = name ? `${block} "${name}"` : `a ${block} block`;
  const subject = `Step "${run.step.name}" leaves out ${computed ? heldName(held) : named}`;
  const awaited =
    listed([...new Set(waitsFor.map(({ text }) => `\`${excerpt(text)}\``))]) || "a value that is not known yet";
  const place = { range: waitsFor[0]?.range ?? range ?? stepRange(run), cell: cellOf(run, "desired", name) };
  const meant = waitsFor.map((each) => respelt(run, held, each)).find((each) => each !== undefined);
  if (meant !== undefined) {
    const message = `${subject} while it waits for ${awaited}, which nothing provides. Did you mean ${meant}?`;
    return { severity: "warning", message, ...place };
  }
  if (cause === "guard") {
    const guards = new Set(waitsFor.map(({ text }) => text));
    const state = `${guards.size > 1 ? "are" : "is"} false or empty`;
    return { severity: "info", message: `${subject} while ${awaited} ${state}.${dependence(run, held)}`, ...place };
  }
  if (cause === "patch") {
    const comes = waitsFor.some(
      ({ resource, reads = [] }) => resource !== undefined || reads.some(({ path }) => path[0] === "status"),
    );
    const message = `${subject}, and marks the XR not ready, until a Required patch finds ${awaited}. Nothing is deleted.`;
    return { severity: comes ? "info" : "warning", message, ...place };
  }
  return { ...(cause === "sequence" ? sequenced(run, held, subject, awaited) : waiting(subject, awaited)), ...place };
}

/** The values of composed resources behind a guard, which its own text often hides in a variable. */
function dependence(run: StepRun, { waitsFor }: Withheld): string {
  const all = waitsFor.flatMap(({ resource }) => resource ?? []);
  const values = all.filter(
    ({ name, path }) => path.length > 0 || !all.some((each) => each.name === name && each.path.length > 0),
  );
  const absent = values.filter((value) => valueRead(run, { from: "resource", ...value }) === undefined);
  const named = (absent.length > 0 ? absent : values).map(
    ({ name, path }) => `${path.length > 0 ? `${printFieldPath(path)} of ` : ""}the observed "${name}"`,
  );
  const distinct = [...new Set(named)];
  if (distinct.length > MOST_DEPENDENCIES) return " It depends on what is observed of other resources.";
  return distinct.length > 0 ? ` It ${waitsFor.every(isExact) ? "depends" : "may depend"} on ${listed(distinct)}.` : "";
}

function waiting(subject: string, awaited: string): Report {
  return { severity: "info", message: `${subject} while it waits for ${awaited}.` };
}

function sequenced(run: StepRun, { waitsFor }: Withheld, subject: string, awaited: string): Report {
  const { steps } = run.run;
  const later = steps.slice(steps.indexOf(run) + 1).find((each) => functionOf(each)?.role === "judges readiness");
  const names = waitsFor.flatMap(({ resource }) => resource?.name ?? []);
  const judged = steps
    .slice(0, steps.indexOf(run))
    .some(({ final }) => final.notes?.readiness?.some((note) => names.includes(note.name)));
  if (names.length === 0)
    return {
      severity: "info",
      message: `${subject} while it waits for ${awaited}, which matches no desired resource.`,
    };
  if (!later || judged) return waiting(subject, awaited);
  const message = `${subject} while it waits for ${awaited}. It sees only the readiness that earlier steps set, so move step "${later.step.name}" before it.`;
  return { severity: "warning", message };
}
