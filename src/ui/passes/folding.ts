import { matcher } from "../primitives/filter.tsx";
import { count } from "../wording.ts";
import type { KeyHistory } from "./sections.ts";

/** Up to this many keys that a step only passed on are shown rather than folded. */
const FEW_UNTOUCHED = 3;

/** Keys that say little, behind one line. */
export interface Fold {
  readonly id: "untouched" | "off";
  readonly label: string;
  readonly keys: readonly KeyHistory[];
}

function exists({ entries }: KeyHistory): boolean {
  return entries.some((entry) => entry?.value !== undefined);
}

function isSwitchedOff(history: KeyHistory): boolean {
  return !exists(history) && history.entries.every((entry) => !entry || entry.withheld?.switchedOff);
}

function textOf({ key, entries }: KeyHistory): string {
  return [key, ...entries.flatMap((entry) => [entry?.label, entry?.text, entry?.aside, entry?.nothing?.label])].join(
    " ",
  );
}

/** What exists, then what was left out, then the folds. A filter looks inside the folds, and `kept` keys stay out. */
export function arrange(
  histories: readonly KeyHistory[],
  filter: string,
  kept: ReadonlySet<string | undefined>,
): { open: KeyHistory[]; folds: Fold[] } {
  const ordered = [...histories.filter(exists), ...histories.filter((history) => !exists(history))];
  if (filter.trim() !== "") {
    const matches = matcher(filter);
    return { open: ordered.filter((history) => matches(textOf(history))), folds: [] };
  }
  const foldable = ordered.filter(({ key }) => !kept.has(key));
  const untouched = foldable.filter((history) => history.untouched);
  const off = foldable.filter(isSwitchedOff);
  const folds: Fold[] = [];
  if (untouched.length > FEW_UNTOUCHED)
    folds.push({ id: "untouched", label: `${untouched.length} passed on unchanged`, keys: untouched });
  if (off.length > 0)
    folds.push({ id: "off", label: `${count(off.length, "block")} switched off by the XR's spec`, keys: off });
  const folded = new Set(folds.flatMap(({ keys }) => keys));
  return { open: ordered.filter((history) => !folded.has(history)), folds };
}
