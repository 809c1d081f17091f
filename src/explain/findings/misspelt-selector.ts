import type { MisspeltSelector } from "../../trace/notes.ts";
import { cellOf, type Evidence, type StepRun } from "../evidence.ts";
import { replaceIn } from "../fixes/edits.ts";
import { linesOf } from "../lines.ts";
import { lasting, type Occurrence, type Report } from "../occurrence.ts";

const EFFECTS = {
  name: "the name is dropped, and the lookup selects by labels: with none, that is every object of the kind",
  namespace: "the namespace is dropped",
};

export function* misspeltSelector(evidence: Evidence): Generator<Occurrence> {
  for (const run of evidence.steps) {
    for (const field of run.final.notes?.misspeltSelectors ?? [])
      yield lasting(`${run.step.name} ${field.key} ${field.written}`, () => reportOf(evidence, run, field));
  }
}

function reportOf({ files }: Evidence, run: StepRun, field: MisspeltSelector): Report {
  const { key, kind, part, written, expected, range } = field;
  const [line] = linesOf(files, range);
  const column = (range.column ?? 1) - 1;
  // The key may be quoted, or end a dotted path.
  const before = new RegExp(`^(?:[\\w.]+\\.|["'])?(?=${written}\\b)`).exec(line?.text.slice(column) ?? "")?.[0];
  const edit = line && before !== undefined && replaceIn(line, column + before.length, written.length, expected);
  return {
    severity: "warning",
    message: `Requirement "${key}" has ${written}, which ${kind} spells ${expected}. So ${EFFECTS[part]}.`,
    range,
    cell: cellOf(run, "requirements", key),
    fixes: edit ? [{ title: `Change ${written} to ${expected}`, edits: [edit] }] : [],
  };
}
