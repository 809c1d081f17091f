import { displayName, identityOf } from "../../kube/identity.ts";
import { type JsonObject, own } from "../../kube/json.ts";
import {
  cellOf,
  desiredAfter,
  desiredBefore,
  type Evidence,
  lastStep,
  observedIn,
  type StepRun,
  stepRange,
} from "../evidence.ts";
import type { Occurrence, Report } from "../occurrence.ts";
import { excerpt, listed } from "../wording.ts";

export function* willDelete(evidence: Evidence): Generator<Occurrence> {
  for (const run of evidence.reconciles) {
    const last = lastStep(run);
    if (!last || (run.reconcile.error !== undefined && run.reconcile.deleted.length === 0)) continue;
    for (const [name, { resource = {} }] of Object.entries(observedIn(last))) {
      if (!own(desiredAfter(last), name))
        yield { key: `${run.lane} ${name}`, standing: true, report: () => reportOf(evidence, last, name, resource) };
    }
  }
}

interface Cause extends Pick<Report, "range" | "cell"> {
  readonly why: string;
  /** It comes and goes with the state of other resources, whatever the user wants. */
  readonly accidental?: boolean;
}

type Resources = ReturnType<typeof observedIn>;

function causeOf(last: StepRun, name: string, object: JsonObject): Cause {
  for (const run of last.run.steps.toReversed()) {
    const cell = cellOf(run, "desired", name);
    const held = run.final.notes?.withheld?.find((each) => each.name === name);
    if (held) {
      const awaited = listed(held.waitsFor.map(({ text }) => `\`${excerpt(text)}\``));
      const why =
        held.cause === "guard"
          ? `its guard ${awaited} in step "${run.step.name}" is false or empty`
          : `step "${run.step.name}" defers it until it has ${awaited}`;
      const accidental =
        held.cause !== "guard" ||
        held.waitsFor.some(({ resource, text }) => resource !== undefined || /observed/i.test(text));
      return { why, accidental, range: held.waitsFor[0]?.range ?? held.range, cell };
    }
    if (own(desiredBefore(run), name))
      return {
        why: `step "${run.step.name}" drops it from the desired state`,
        accidental: true,
        range: stepRange(run),
        cell,
      };
  }
  const only = (state: Resources, other: Resources): string[] =>
    Object.keys(state).filter((key) => state[key]?.resource?.kind === object.kind && !own(other, key));
  const [added, lost] = [only(desiredAfter(last), observedIn(last)), only(observedIn(last), desiredAfter(last))];
  const [successor] = added.length === 1 && lost.length === 1 ? added : [];
  const renamed =
    successor === undefined
      ? ""
      : `, and "${successor}" is new: resources are matched by this name alone, so a rename replaces the object`;
  return { why: `no step produces it${renamed}`, cell: cellOf(last, "desired", name) };
}

function reportOf({ trace, scenario }: Evidence, last: StepRun, name: string, object: JsonObject): Report {
  const { reconcile } = last.run;
  const { why, accidental, range, cell } = causeOf(last, name, object);
  const identity = displayName(identityOf(object));
  const requested =
    !accidental &&
    trace.timeline?.some(({ at, type }) => at <= reconcile.at && at > 0 && (type === "apply" || type === "delete"));
  const advice = accidental ? " To keep it, also produce it whenever it is already observed." : "";
  const fate = reconcile.deleted.includes(name)
    ? `"${name}" (${identity}) exists and is deleted, because ${why}.${advice}`
    : `"${name}" (${identity}) exists but is no longer desired, because ${why}. Crossplane would delete it if it had created it, and spares this one only for its lack of a controller reference.`;
  const source = scenario.observed.find((document) => displayName(identityOf(document.object)) === identity);
  return {
    severity: requested ? "info" : "warning",
    message: fate,
    range: range ?? source?.locate([]) ?? stepRange(last),
    cell,
  };
}
