import { objectAt } from "../../../kube/json.ts";
import type { Locator } from "../../../kube/source.ts";
import type { RunFunctionRequest, RunFunctionResponse } from "../../../protocol/messages.ts";
import type { Txtar } from "../../../scenario/txtar.ts";
import type { Notes } from "../../../trace/notes.ts";
import type { Evaluation } from "../evaluation.ts";
import { firstOfEachName } from "../module.ts";
import type { SourceMap } from "./source-map.ts";

type Ignored = NonNullable<Notes["ignored"]>;

/** The parts of the archive that look like code, but are never read. */
export function unreadCode({ comment, sections }: Txtar, input: Locator): Ignored {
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

/** The fields of the XR's status that earlier steps set, and that a `composite` block wiped out. */
export function lostStatus(
  request: RunFunctionRequest,
  response: RunFunctionResponse,
  { statuses, connections }: Evaluation,
  map: SourceMap,
): Ignored {
  const after = objectAt(response.desired?.composite?.resource, "status") ?? {};
  const lost = Object.keys(objectAt(request.desired?.composite?.resource, "status") ?? {})
    .filter((key) => !Object.hasOwn(after, key))
    .map((key) => `status.${key}`);
  if (lost.length === 0) return [];
  const message = `A composite block replaces the XR that earlier steps desired, so their ${lost.join(", ")} is lost`;
  return [{ message, range: map.locate((statuses[0] ?? connections[0])?.range), losesStatus: true }];
}
