import type { Locator } from "../../../kube/source.ts";
import type { Txtar } from "../../../scenario/txtar.ts";
import type { Notes } from "../../../trace/notes.ts";
import { firstOfEachName } from "../module.ts";

/** The parts of the archive that look like code, but are never read. */
export function ignoredNotes({ comment, sections }: Txtar, input: Locator): Notes["ignored"] {
  const first = firstOfEachName(sections);
  const repeated = sections
    .filter((section) => first.get(section.name) !== section)
    .map(({ name, line }) => ({
      message: `A second section is named ${name}, so function-hcl reads the first one again in its place`,
      range: input.locateInString(["hcl"], line - 1),
    }));
  const code = comment.split("\n").findIndex((line) => /^\s*[a-z]+( +[\w"-]+)? *\{/.test(line));
  if (code < 0 || sections.length === 0) return repeated;
  const message = 'function-hcl ignores everything before the first "-- name.hcl --" line';
  return [{ message, range: input.locateInString(["hcl"], code + 1) }, ...repeated];
}
