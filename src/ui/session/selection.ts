import { isObject } from "../../kube/json.ts";
import type { Cell } from "../../trace/finding.ts";
import type { Pass, Reconcile, Step } from "../../trace/trace.ts";

const DETAIL_TABS = [
  "diff",
  "object",
  "applied",
  "input",
  "rendered",
  "patches",
  "request",
  "response",
  "result",
  "changes",
  "dependencies",
  "expression",
] as const;
export type DetailTab = (typeof DETAIL_TABS)[number];

/** These tabs are about the whole reconcile, whatever is selected in it. */
export function isAboutReconcile(tab: DetailTab | undefined): boolean {
  return tab === "result" || tab === "changes" || tab === "dependencies";
}

const VIEW_IDS = ["passes", "resources", "review"] as const;
export type ViewId = (typeof VIEW_IDS)[number];

const ROWS = ["received", "requirements", "fetched", "desired", "context", "rendered", "results"] as const;
export type Row = (typeof ROWS)[number];

/** It names things rather than pointing at them, so it survives an edit and fits in a link. */
export interface Selection extends Omit<Cell, "row"> {
  readonly row?: Row;
  readonly tab?: DetailTab;
  readonly view?: ViewId;
}

export const FIRST_RECONCILE: Selection = { reconcile: 0 };

function index(value: unknown): number | undefined {
  return typeof value === "number" && Number.isSafeInteger(value) && value >= 0 ? value : undefined;
}

function text(value: unknown): string | undefined {
  return typeof value === "string" ? value : undefined;
}

/** Keeps whatever is usable of a selection that came from a link or from storage. */
function parseSelection(value: unknown): Selection {
  if (!isObject(value)) return FIRST_RECONCILE;
  return {
    reconcile: index(value.reconcile) ?? 0,
    step: text(value.step),
    pass: index(value.pass),
    row: ROWS.find((row) => row === value.row),
    key: text(value.key),
    tab: DETAIL_TABS.find((tab) => tab === value.tab),
    view: VIEW_IDS.find((view) => view === value.view),
  };
}

export function encodeSelection(selection: Selection): string {
  return JSON.stringify(selection);
}

export function decodeSelection(encoded: string | undefined): Selection {
  try {
    return parseSelection(JSON.parse(encoded ?? "null"));
  } catch {
    return FIRST_RECONCILE;
  }
}

export interface SelectedPass {
  readonly step: Step;
  readonly pass: Pass;
  readonly passIndex: number;
}

/** The nearest pass that exists: by default, the last pass of the step that failed, or else of the first step. */
export function resolvePass(reconcile: Reconcile | undefined, cell: Selection): SelectedPass | undefined {
  const steps = reconcile?.steps ?? [];
  const step =
    steps.find(({ name }) => name === cell.step) ?? steps.find(({ outcome }) => outcome !== "stable") ?? steps[0];
  if (!step) return undefined;
  const passIndex = Math.min(cell.pass ?? Number.POSITIVE_INFINITY, step.passes.length - 1);
  const pass = step.passes[passIndex];
  return pass && { step, pass, passIndex };
}
