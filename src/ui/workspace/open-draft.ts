import { applyChanges } from "./changes.ts";
import { type Draft, newId } from "./draft.ts";
import { type Focus, type Origin, useWorkspace } from "./store.ts";

function originOf({ lesson, folder }: Draft): Origin {
  if (folder) return { type: "folder", id: newId(), name: folder.name, folder: folder.id };
  return { type: lesson === undefined ? "draft" : "lesson", id: newId(), name: lesson };
}

/** Puts a draft on screen as it was left. */
export function openDraft(draft: Draft, focus: Focus = draft.focus): void {
  const { id, savedAt, title, files, toDisk, toBaseline, imported, untrusted, history } = draft;
  useWorkspace.getState().open(files, originOf(draft), {
    ...{ title, imported, untrusted, history },
    ...focus,
    draft: { id, savedAt },
    disk: toDisk && applyChanges(files, toDisk),
    baseline: toBaseline && applyChanges(files, toBaseline),
  });
}
