import { printFieldPath } from "../../kube/field-path/syntax.ts";
import { leavesOf } from "../../kube/json.ts";
import type { SourceDocument } from "../../kube/source.ts";
import { mayHaveMisreadNumber, misreading } from "../../kube/yaml/misread-number.ts";
import { cellOf, type Evidence } from "../evidence.ts";
import { replaceIn } from "../fixes/edits.ts";
import { quoteScalar } from "../fixes/quote.ts";
import { linesOf } from "../lines.ts";
import { lasting, type Occurrence } from "../occurrence.ts";

/** Numbers in YAML that reach functions as something other than what was written. */
export function* misreadNumber(evidence: Evidence): Generator<Occurrence> {
  const { xrs, compositions, required, observed, settings } = evidence.scenario;
  const applied = settings.timeline.flatMap((event) => (event.type === "apply" ? [event.document] : []));
  const suspects = new Map<string, boolean>();
  for (const document of [...xrs, ...compositions, ...required, ...observed, ...applied]) {
    const { file, object } = document;
    if (!suspects.has(file)) suspects.set(file, mayHaveMisreadNumber(evidence.files.get(file) ?? ""));
    // A schema's bounds are the largest integers on purpose.
    if (suspects.get(file) && object.kind !== "CustomResourceDefinition") yield* inDocument(evidence, document);
  }
  for (const run of evidence.steps.filter((each) => each.run.standing)) {
    for (const { text, effect, field, range } of run.final.notes?.misreadNumbers ?? []) {
      yield lasting(`${range?.file}:${range?.line} ${text}`, () => ({
        severity: "warning",
        message: `Step "${run.step.name}" prints ${text} into ${printFieldPath(field)} without quotes, so it ${effect}. Quote it to keep it as it is.`,
        range,
        cell: cellOf(run),
        fixes: quoteScalar(linesOf(evidence.files, range), String(field.at(-1))),
      }));
    }
  }
}

function* inDocument({ files }: Evidence, document: SourceDocument): Generator<Occurrence> {
  for (const [path, value] of leavesOf(document.object)) {
    if (typeof value !== "number") continue;
    const range = document.locate(path);
    const { endLine = range.line } = range;
    const [line] = linesOf(files, { ...range, line: endLine });
    const found = line && misreading(line.text, range, path, value);
    if (!found) continue;
    const { text, effect, column } = found;
    yield lasting(`${range.file}:${endLine}:${column}`, () => ({
      severity: "warning",
      message: `${text} in ${printFieldPath(path)} ${effect}. Quote it to keep it as it is written.`,
      range: { file: range.file, line: endLine, column: column + 1 },
      fixes: [{ title: `Quote ${text}`, edits: [replaceIn(line, column, text.length, `"${text}"`)] }],
    }));
  }
}
