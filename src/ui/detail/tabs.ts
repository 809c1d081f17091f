import { type DetailTab, isAboutReconcile, type SelectedPass, type Selection } from "../session/selection.ts";

export interface Tab {
  readonly id: DetailTab;
  readonly label: string;
  /** Its other form, which a switch inside the tab chooses. */
  readonly alternative?: DetailTab;
}

const RESULT: Tab = { id: "result", label: "Result" };
const CHANGES: Tab = { id: "changes", label: "Why it ran" };
const DEPENDENCIES: Tab = { id: "dependencies", label: "Dependencies" };
const OUTPUT: Tab = { id: "diff", label: "Output", alternative: "object" };
const VALUE: Tab = { id: "object", label: "Value", alternative: "diff" };
const DESIRED: Tab = { ...VALUE, label: "Desired" };
const APPLIED: Tab = { id: "applied", label: "Applied" };
const INPUT: Tab = { id: "input", label: "Function input" };
const RENDERED: Tab = { id: "rendered", label: "Rendered" };
const PATCHES: Tab = { id: "patches", label: "Patches" };
const MESSAGES: Tab = { id: "request", label: "Messages", alternative: "response" };
const EXPRESSION: Tab = { id: "expression", label: "Expression" };

const MOST_TABS = 5;

/** How much the details are about. */
export function scopeOf({ step, row, tab }: Selection): "reconcile" | "pass" | "cell" {
  if (isAboutReconcile(tab) || (step === undefined && row === undefined)) return "reconcile";
  return row === undefined ? "pass" : "cell";
}

/** What the function was given and made of it. A cached pass called no function, so it has none of these. */
function tabsOfCall({ step, pass }: SelectedPass): Tab[] {
  if (pass.cached) return [];
  const notes = step.passes.flatMap((one) => one.notes ?? []);
  return [
    INPUT,
    ...(notes.some(({ rendered }) => rendered !== undefined) ? [RENDERED] : []),
    ...(notes.some(({ patches }) => patches !== undefined) ? [PATCHES] : []),
    ...(notes.some(({ saw }) => saw !== undefined) ? [EXPRESSION] : []),
  ];
}

/** The first is the one that opens. `overTime` is whether the XR can have more than one reconcile. */
export function tabsFor(selection: Selection, selected: SelectedPass | undefined, overTime: boolean): Tab[] {
  const scope = scopeOf(selection);
  const isResource = scope === "cell" && selection.row === "desired";
  if (isResource && !selected) return [APPLIED];
  if (scope === "reconcile" || !selected) return overTime ? [RESULT, CHANGES, DEPENDENCIES] : [RESULT, DEPENDENCIES];
  const ofResource = selection.view === "resources" ? [APPLIED, DESIRED] : [DESIRED, APPLIED];
  const own = isResource ? ofResource : [scope === "pass" ? OUTPUT : VALUE];
  return [...own, ...tabsOfCall(selected), MESSAGES].slice(0, MOST_TABS);
}
