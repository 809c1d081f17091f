import type { Files } from "../../kube/source.ts";
import { applyChanges, changesBetween } from "./changes.ts";
import { mergeText } from "./merge.ts";

/**
 * Takes over what changed on disk since `base`, merged with the edits that were made here. A file whose edits overlap
 * keeps its text and its base, so it is a conflict for as long as its base is not what is on disk.
 */
export function followDisk(mine: Files, base: Files, disk: Files): { files: Files; base: Files } {
  const [taken, followed] = [new Map<string, string | undefined>(), new Map<string, string | undefined>()];
  for (const [path, theirs] of changesBetween(base, disk)) {
    const [own, earlier] = [mine.get(path), base.get(path)];
    let text = theirs;
    // Saving deletes nothing, so a file that was removed here has no edit to lose.
    if (own === undefined && earlier !== undefined) text = undefined;
    else if (own !== earlier && own !== theirs) {
      const merged = own === undefined || theirs === undefined ? undefined : mergeText(earlier ?? "", own, theirs);
      if (!merged?.clean) continue;
      text = merged.text;
    }
    followed.set(path, theirs);
    if (text !== own) taken.set(path, text);
  }
  return {
    files: taken.size === 0 ? mine : applyChanges(mine, taken),
    base: followed.size === 0 ? base : applyChanges(base, followed),
  };
}
