import type { ReactNode } from "react";
import { Button } from "../primitives/button.tsx";
import { Notice } from "../primitives/notice.tsx";
import { listed } from "../wording.ts";
import { changesBetween } from "./changes.ts";
import { revertToDisk, saveToDisk, useFolder } from "./folder.ts";
import { useWorkspace } from "./store.ts";

/** Always there while a folder is followed, so that the first keystroke does not move the page. */
export function FolderNotice(): ReactNode {
  const disk = useWorkspace((workspace) => workspace.disk);
  const files = useWorkspace((workspace) => workspace.disk && workspace.files);
  const name = useWorkspace(({ origin }) => origin.name);
  const conflicts = useFolder((folder) => folder.conflicts);
  if (!disk || !files) return null;
  const changed = [...changesBetween(disk, files).keys()];
  const written = changed.filter((path) => files.has(path));
  const removed = changed.filter((path) => !files.has(path));
  const both = written.filter((path) => conflicts.includes(path));
  const actions = (
    <>
      <Button size="small" disabled={changed.length === 0} onClick={() => revertToDisk(changed)}>
        Discard edits
      </Button>
      <Button size="small" variant="primary" disabled={written.length === 0} onClick={saveToDisk}>
        Save to disk
      </Button>
    </>
  );
  return (
    <Notice tone={both.length > 0 ? "warn" : "neutral"} actions={actions}>
      Following <strong>{name}</strong> on disk.
      {written.length > 0 && ` Edited here and not saved: ${listed(written)}.`}
      {both.length > 0 && ` Also changed on disk, which saving would overwrite: ${listed(both)}.`}
      {removed.length > 0 && ` Removed here only: ${listed(removed)}.`}
    </Notice>
  );
}
