import { conditionOf } from "../../kube/conditions.ts";
import { displayName, identityOf } from "../../kube/identity.ts";
import { isObject, jsonEqual, listAt } from "../../kube/json.ts";
import { compareBytes } from "../../kube/order.ts";
import type { Reconcile, Step } from "../../trace/trace.ts";
import { briefChange } from "../code/brief.ts";
import { withoutNoise } from "../code/noise.ts";
import { desiredRow } from "../passes/desired-row.ts";
import type { Entry, RowReader } from "../passes/entry.ts";
import { fetchedRow } from "../passes/fetched-row.ts";
import { contextRow, resultsRow } from "../passes/output-rows.ts";
import { receivedRow } from "../passes/received-row.ts";
import { requirementsRow } from "../passes/requirements-row.ts";
import type { Selection } from "../session/selection.ts";
import { clock, count, listed } from "../wording.ts";

/** One thing, and what each side has for it. */
export interface Contrast {
  readonly subject: string;
  readonly sides: readonly [string, string];
  readonly spot?: Omit<Selection, "reconcile">;
}

const ROWS = [receivedRow, requirementsRow, fetchedRow, desiredRow, contextRow, resultsRow];

function describe(entry: Entry | undefined): string {
  if (!entry) return "absent";
  return [entry.nothing?.label, entry.text, ...(entry.tags ?? []).map(({ label }) => `(${label})`)]
    .filter(Boolean)
    .join(" ");
}

/** Looked-up objects count by name, because each world adds its own bookkeeping to them. */
function substance(reader: RowReader, entry: Entry | undefined): Entry["value"] {
  if (entry?.value === undefined) return undefined;
  if (reader !== receivedRow && reader !== fetchedRow) return withoutNoise(entry.value);
  return listAt(entry.value).map((item) => (isObject(item) ? displayName(identityOf(item)) : item));
}

function* stepContrasts(left: Step, right: Step): Generator<Contrast> {
  for (const [pass, a] of left.passes.entries()) {
    const b = right.passes[pass];
    if (!b) break;
    for (const reader of ROWS) {
      const [ours, theirs] = [reader.entries(a, left, pass), reader.entries(b, right, pass)];
      for (const key of new Set([...(ours?.keys() ?? []), ...(theirs?.keys() ?? [])])) {
        const [x, y] = [ours?.get(key), theirs?.get(key)];
        const [before, after] = [substance(reader, x), substance(reader, y)];
        if (jsonEqual(before, after) && x?.nothing?.type === y?.nothing?.type) continue;
        const change = reader.describeChange?.(before, after) ?? briefChange(before, after);
        yield {
          subject: `step ${left.name}, pass ${pass + 1}, ${reader.title.toLowerCase()} ${(x ?? y)?.label ?? key}`,
          sides: [describe(x), describe(x) === describe(y) ? `${describe(y)}, but ${change}` : describe(y)],
          spot: { step: left.name, pass, row: reader.row, key },
        };
      }
    }
  }
  const calls = ({ passes }: Step): string =>
    passes.every(({ cached }) => cached) ? "answered from the cache" : count(passes.length, "pass", "passes");
  if (calls(left) !== calls(right))
    yield { subject: `step ${left.name}`, sides: [calls(left), calls(right)], spot: { step: left.name } };
}

type Aspects = Readonly<Record<string, (reconcile: Reconcile) => string>>;

const START: Aspects = { "which XR runs": ({ xr }) => xr, "when it runs": ({ at }) => `at ${clock(at)}` };

const OUTCOME: Aspects = {
  "the error": ({ error }) => error ?? "no error",
  "the composed resources": ({ composed }) => listed(Object.keys(composed).sort(compareBytes), 1000) || "none",
  "the XR": ({ composite }) => (composite ? `Ready=${conditionOf(composite, "Ready")?.status ?? "unset"}` : "gone"),
};

function* aspectContrasts(aspects: Aspects, left: Reconcile, right: Reconcile): Generator<Contrast> {
  for (const [subject, read] of Object.entries(aspects)) {
    if (read(left) !== read(right)) yield { subject, sides: [read(left), read(right)] };
  }
}

/** How two reconciles differ, in the order in which it happened. */
export function* contrasts(left: Reconcile, right: Reconcile): Generator<Contrast> {
  yield* aspectContrasts(START, left, right);
  for (const [index, step] of left.steps.entries()) {
    const other = right.steps[index];
    if (other) yield* stepContrasts(step, other);
  }
  yield* aspectContrasts(OUTCOME, left, right);
}

/** How an XR's last reconciles differ in what they left behind. */
export function* endContrasts(left: Reconcile, right: Reconcile): Generator<Contrast> {
  yield* aspectContrasts(OUTCOME, left, right);
  const [ours, theirs] = [left, right].map(({ steps }) => steps.at(-1)?.passes.at(-1)?.response?.desired);
  const change = ours && theirs && briefChange(withoutNoise(ours), withoutNoise(theirs));
  if (change) yield { subject: "the desired state", sides: ["as shown", change] };
}
