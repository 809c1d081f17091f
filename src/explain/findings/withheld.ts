import { own } from "../../kube/json.ts";
import type { Withheld } from "../../trace/notes.ts";
import { cellOf, type Evidence, observedIn, type StepRun, stepRange } from "../evidence.ts";
import { deliveredCount, lookupsOf } from "../lookups/lookups.ts";
import type { Claim, Sighting } from "../sighting.ts";
import { excerpt, listed } from "../wording.ts";

export function* withheld({ steps }: Evidence): Generator<Sighting> {
  for (const run of steps.filter(({ step }) => step.outcome === "stable")) {
    for (const held of run.final.notes?.withheld ?? []) {
      if (held.within !== undefined || held.waitsFor.some(({ problem }) => problem !== undefined)) continue;
      if (held.cause === "guard" && !(run.run.standing && isWaiting(run, held))) continue;
      yield {
        key: `${run.step.name} ${held.block} ${held.name} ${held.range?.line}`,
        standing: run.run.standing,
        claim: () => claimFor(run, held),
      };
    }
  }
}

/** Most false guards are options that the XR leaves off. These few are waiting for something outside it. */
function isWaiting(run: StepRun, { name, waitsFor }: Withheld): boolean {
  if (own(observedIn(run), name)) return false;
  const empty = [...lookupsOf(run).keys()].filter((key) => !deliveredCount(run.final, key));
  return waitsFor.some(
    ({ resource, text }) =>
      resource !== undefined || /observed\w*\W+(?!composite)/i.test(text) || empty.some((key) => text.includes(key)),
  );
}

function claimFor(run: StepRun, { cause, block, name, range, waitsFor }: Withheld): Claim {
  const subject = `Step "${run.step.name}" leaves out ${name ? `${block} "${name}"` : `a ${block} block`}`;
  const awaited =
    listed([...new Set(waitsFor.map(({ text }) => `\`${excerpt(text)}\``))]) || "a value that is not known yet";
  const place = { range: waitsFor[0]?.range ?? range ?? stepRange(run), cell: cellOf(run, "desired", name) };
  if (cause === "guard") return { severity: "info", message: `${subject} until ${awaited} holds.`, ...place };
  if (cause === "patch") {
    const comes = waitsFor.some(({ resource, text }) => resource !== undefined || text.startsWith("status."));
    return {
      severity: comes ? "info" : "warning",
      message: `${subject}, and marks the XR not ready, until a Required patch finds ${awaited}. Nothing is deleted.`,
      ...place,
    };
  }
  const later = run.run.steps
    .slice(run.run.steps.indexOf(run) + 1)
    .find(({ step }) => step.builtIn === "function-auto-ready");
  if (cause === "sequence" && later) {
    const message = `${subject}, waiting for ${awaited}. It sees only the readiness that earlier steps set, so move step "${later.step.name}" before it.`;
    return { severity: "warning", message, ...place };
  }
  return { severity: "info", message: `${subject} while it waits for ${awaited}.`, ...place };
}
