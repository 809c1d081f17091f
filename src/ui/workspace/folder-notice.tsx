import { lazy, type ReactNode, useEffect, useState } from "react";
import type { Files } from "../../kube/source.ts";
import { isHelmOutput } from "../../scenario/charts.ts";
import { Boundary } from "../primitives/boundary.tsx";
import { Button } from "../primitives/button.tsx";
import { Notice } from "../primitives/notice.tsx";
import { listed } from "../wording.ts";
import { openDraftId } from "./autosave.ts";
import { changesBetween } from "./changes.ts";
import type { DraftHeading } from "./draft.ts";
import { timeOf } from "./draft-description.ts";
import { listDrafts } from "./drafts.ts";
import { conflictsOf, discardEdits, followedFolder, isSameFolder, saveToDisk, useFolder } from "./folder.ts";
import { navigate } from "./routes.ts";
import { type Origin, useWorkspace } from "./store.ts";

const ConflictDialog = lazy(() => import("./conflict-dialog.tsx"));

/** Edits of the served folder that an earlier visit left unsaved. */
function EarlierEdits(): ReactNode {
  const [draft, setDraft] = useState<DraftHeading>();
  useEffect(() => {
    const { served } = useFolder.getState();
    if (openDraftId() !== undefined) return;
    void listDrafts().then((list) =>
      setDraft(list.find(({ id, folder }) => id !== openDraftId() && isSameFolder(folder, served))),
    );
  }, []);
  if (!draft) return null;
  const actions = (
    <>
      <Button size="small" onClick={() => setDraft(undefined)}>
        Not now
      </Button>
      <Button size="small" variant="primary" onClick={() => navigate({ hash: "", draft: draft.id })}>
        Restore edits
      </Button>
    </>
  );
  return (
    <Notice tone="warn" role="alert" actions={actions}>
      This browser has unsaved edits of this folder from {timeOf(draft)}. They stay under Drafts.
    </Notice>
  );
}

interface FolderState {
  readonly origin: Origin;
  readonly files: Files;
  readonly disk: Files;
}

function Following({ origin, files, disk }: FolderState): ReactNode {
  const [comparing, setComparing] = useState(false);
  const served = useFolder((folder) => folder.served);
  const isFollowed = followedFolder({ origin, disk }) !== undefined;
  const conflicts = conflictsOf({ origin, disk });
  if (comparing && conflicts.length === 0) setComparing(false);
  const changed = [...changesBetween(disk, files).keys()];
  const written = changed.filter((path) => files.has(path) && !isHelmOutput(path));
  const rendered = changed.filter((path) => files.has(path) && isHelmOutput(path));
  const removed = changed.filter((path) => !files.has(path));
  const save = (): unknown => (conflicts.length > 0 ? setComparing(true) : saveToDisk());
  const actions = served && (
    <>
      {!isFollowed && (
        <Button size="small" onClick={() => navigate({ hash: "" })}>
          Open {served.name}
        </Button>
      )}
      {conflicts.length > 0 && (
        <Button size="small" onClick={() => setComparing(true)}>
          Show both
        </Button>
      )}
      <Button size="small" disabled={changed.length === 0} onClick={discardEdits}>
        Discard edits
      </Button>
      <Button size="small" variant="primary" disabled={written.length === 0} onClick={save}>
        Save to disk
      </Button>
    </>
  );
  const name = <strong>{origin.name}</strong>;
  return (
    <>
      <Notice tone={conflicts.length > 0 || !isFollowed ? "warn" : "neutral"} actions={actions}>
        {isFollowed ? <>Following {name} on disk.</> : <>These are the files of {name}, which is not being served.</>}
        {!isFollowed && served && " Another folder is."}
        {written.length > 0 && ` Edited here and not saved: ${listed(written)}.`}
        {conflicts.length > 0 && ` Also changed on disk, in the same lines: ${listed(conflicts)}.`}
        {rendered.length > 0 && ` Rendered by helm, and so never saved: ${listed(rendered)}.`}
        {removed.length > 0 && ` Removed here only: ${listed(removed)}.`}
      </Notice>
      <Boundary name="The two texts">
        {comparing && <ConflictDialog paths={conflicts} onClose={() => setComparing(false)} />}
      </Boundary>
      {isFollowed && <EarlierEdits key={origin.id} />}
    </>
  );
}

/** Always there while a folder is open, so that the first keystroke does not move the page. */
export function FolderNotice(): ReactNode {
  const origin = useWorkspace((workspace) => workspace.origin);
  const disk = useWorkspace((workspace) => workspace.disk);
  const files = useWorkspace((workspace) => workspace.disk && workspace.files);
  return disk && files ? <Following origin={origin} files={files} disk={disk} /> : null;
}
