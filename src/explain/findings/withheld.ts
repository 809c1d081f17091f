import { own } from "../../kube/json.ts";
import { memo } from "../../kube/memo.ts";
import type { Awaited, Withheld } from "../../trace/notes.ts";
import { cellOf, desiredAfter, type Evidence, observedIn, type StepRun, stepRange } from "../evidence.ts";
import { meantPath } from "../field-hint.ts";
import { deliveredCount, lookupsOf } from "../lookups/lookups.ts";
import type { Occurrence, Report } from "../occurrence.ts";
import { isSlip } from "../spelling.ts";
import { excerpt, listed, quoted } from "../wording.ts";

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

const emptyLookups = memo((run: StepRun) =>
  [...lookupsOf(run).keys()].filter((key) => !deliveredCount(run.final, key)),
);

/** Most false guards are options that the XR leaves off. These few are waiting for something outside it. */
export function isWaiting(run: StepRun, { name, waitsFor }: Withheld): boolean {
  if (own(observedIn(run), name)) return false;
  return waitsFor.some(
    ({ resource, text }) =>
      resource !== undefined ||
      /observed\w*\W+(?!composite)|\bstatus\b|\bcontext\b/i.test(text) ||
      (emptyLookups(run).length > 0 && !/spec|param/i.test(text)),
  );
}

/** What was probably meant by something that will never come: a misspelt resource name, or field of the XR. */
function meantBy(run: StepRun, { cause }: Withheld, { text, resource }: Awaited): string | undefined {
  const field = /^(?:req\.composite\.)?(spec(?:\.[\w-]+)+)$/.exec(text)?.[1];
  if (field !== undefined) return meantPath(run.final.request.observed?.composite?.resource, field.split("."));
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

function reportOf(run: StepRun, held: Withheld): Report {
  const { cause, block, name, range, waitsFor } = held;
  const subject = `Step "${run.step.name}" leaves out ${name ? `${block} "${name}"` : `a ${block} block`}`;
  const awaited =
    listed([...new Set(waitsFor.map(({ text }) => `\`${excerpt(text)}\``))]) || "a value that is not known yet";
  const place = { range: waitsFor[0]?.range ?? range ?? stepRange(run), cell: cellOf(run, "desired", name) };
  const meant = waitsFor.map((each) => meantBy(run, held, each)).find((each) => each !== undefined);
  if (meant !== undefined) {
    const message = `${subject} while it waits for ${awaited}, which nothing provides. Did you mean ${meant}?`;
    return { severity: "warning", message, ...place };
  }
  if (cause === "guard") {
    const unnamed = waitsFor.flatMap(({ resource }) =>
      resource && !awaited.includes(resource.name) ? [resource.name] : [],
    );
    const reads = unnamed.length > 0 ? ` It depends on the observed ${quoted([...new Set(unnamed)])}.` : "";
    return { severity: "info", message: `${subject} while ${awaited} is false or empty.${reads}`, ...place };
  }
  if (cause === "patch") {
    const comes = waitsFor.some(({ resource, text }) => resource !== undefined || text.startsWith("status."));
    const message = `${subject}, and marks the XR not ready, until a Required patch finds ${awaited}. Nothing is deleted.`;
    return { severity: comes ? "info" : "warning", message, ...place };
  }
  return { ...(cause === "sequence" ? sequenced(run, held, subject, awaited) : waiting(subject, awaited)), ...place };
}

function waiting(subject: string, awaited: string): Report {
  return { severity: "info", message: `${subject} while it waits for ${awaited}.` };
}

function sequenced(run: StepRun, { waitsFor }: Withheld, subject: string, awaited: string): Report {
  const { steps } = run.run;
  const later = steps.slice(steps.indexOf(run) + 1).find(({ step }) => step.builtIn === "function-auto-ready");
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
