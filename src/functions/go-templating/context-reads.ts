import { objectAt, own } from "../../kube/json.ts";
import { lineStarts, positionOf } from "../../kube/text.ts";
import type { RunFunctionRequest } from "../../protocol/messages.ts";
import type { Ignored, Notes, RequirementRead } from "../../trace/notes.ts";
import { EXTRA_RESOURCES_KEY } from "../sdk/context.ts";
import type { Template } from "./template.ts";

const READ = /getExtraResourcesFromContext\s+[$.]\w*\s+"([^"]+)"/g;

/** Calls of getExtraResourcesFromContext that can only give nil. */
export function contextReads(
  template: Template,
  request: RunFunctionRequest,
): Required<Pick<Notes, "reads" | "ignored">> {
  const calls = [...template.text.matchAll(READ)];
  const starts = calls.length > 0 ? lineStarts(template.text) : [];
  const stored = objectAt(request.context, EXTRA_RESOURCES_KEY);
  const reads: RequirementRead[] = [];
  const ignored: Ignored[] = [];
  for (const { 1: name = "", index } of calls) {
    const range = template.locate(positionOf(starts, index));
    if (Array.isArray(own(stored, name))) {
      const message = `getExtraResourcesFromContext gives nothing for "${name}", because function-extra-resources stores a plain list. Read it with index .context "${EXTRA_RESOURCES_KEY}" "${name}".`;
      ignored.push({ message, range });
    } else if (own(stored, name) === undefined) {
      reads.push({
        name,
        range,
        field: "either",
        inContext: true,
        why: "it reads the key from the context, where no step has put it",
      });
    }
  }
  return { reads, ignored };
}
