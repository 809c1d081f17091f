import { own } from "../../kube/json.ts";
import type { SourceRange } from "../../kube/source.ts";
import type { Withheld } from "../../trace/notes.ts";
import type { Pass } from "../../trace/trace.ts";
import { withheldKey } from "./desired-row.ts";

function encloses(outer: SourceRange | undefined, inner: SourceRange | undefined): boolean {
  if (!outer || !inner || outer.file !== inner.file) return false;
  return outer.line <= inner.line && inner.line <= (outer.endLine ?? outer.line);
}

/** Whether a block that was withheld elsewhere is part of this pass's response. */
export function rendersIn(block: Withheld, { response, notes, verdict }: Pass): boolean {
  if (!response || verdict === "fatal") return false;
  if (block.block === "resource" && block.name) return own(response.desired?.resources, block.name) !== undefined;
  // A cached answer has no notes to tell from.
  if (!notes) return false;
  const key = withheldKey(block);
  return !(notes.withheld ?? []).some((other) => withheldKey(other) === key || encloses(other.range, block.range));
}
