import { leavesOf, stringAt } from "../../kube/json.ts";
import { isOnLinesOf } from "../../kube/source.ts";
import type { NoValue } from "../../trace/notes.ts";
import { NAME } from "./documents.ts";
import type { Manifest } from "./output.ts";
import { readOf } from "./reads.ts";
import type { Rendering, Span } from "./rendering.ts";
import type { Template } from "./template.ts";

const NO_VALUE = "<no value>";
const MOST_NOTED = 25;

/** The fields of resources and of the XR's status that hold what Go prints for a missing key, each with its action. */
export function noValuesIn(
  manifests: readonly Manifest[],
  { text, noValues = [] }: Rendering,
  template: Template,
): NoValue[] {
  if (!text.includes(NO_VALUE)) return [];
  const actions = noValues.map((action) => ({ ...action, range: template.locate(action.span) }));
  const found: NoValue[] = [];
  for (const { object, locate } of manifests) {
    const resource = stringAt(object, "metadata", "annotations", NAME);
    for (const [field, value] of leavesOf(object)) {
      if (typeof value !== "string" || !value.includes(NO_VALUE) || (resource === undefined && field[0] !== "status"))
        continue;
      const place = locate(field);
      const near = actions.filter(({ range }) => isOnLinesOf(range, place));
      // On a line with several fields, each action follows its own key.
      const action = near.find(({ span }) => followsKey(template.text, span, String(field.at(-1)))) ?? near[0];
      found.push({
        text: action?.text,
        range: action?.range ?? place,
        reads: action?.reads.map(readOf) ?? [],
        resource,
        field,
      });
      if (found.length === MOST_NOTED) return found;
    }
  }
  return found;
}

function followsKey(text: string, { line, column = 1 }: Span, key: string): boolean {
  const before = text.split("\n", line)[line - 1]?.slice(0, column) ?? "";
  return before.slice(before.lastIndexOf(",") + 1).includes(key);
}
