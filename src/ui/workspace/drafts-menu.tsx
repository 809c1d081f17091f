import { FilePlus, Folder, ListChecks } from "lucide-react";
import { lazy, type ReactNode, useState } from "react";
import { Boundary } from "../primitives/boundary.tsx";
import { Menu, MenuItem, MenuLabel, MenuSeparator } from "../primitives/menu.tsx";
import { openDraftId, saveNow } from "./autosave.ts";
import type { Draft } from "./draft.ts";
import { describeDraft } from "./draft-description.ts";
import { useFolder } from "./folder.ts";
import { navigate } from "./routes.ts";
import { listDrafts } from "./shelf.ts";

const DraftsDialog = lazy(() => import("./drafts-dialog.tsx"));

export function DraftsMenu(): ReactNode {
  const [drafts, setDrafts] = useState<readonly Draft[]>([]);
  const [tidying, setTidying] = useState(false);
  const folder = useFolder(({ served }) => served?.name);

  function refresh(open: boolean): void {
    if (!open) return;
    saveNow();
    setDrafts(listDrafts());
  }

  return (
    <>
      <Menu trigger="Drafts" onOpenChange={refresh}>
        <MenuItem icon={FilePlus} onSelect={() => navigate({ hash: "#new" })}>
          New blank scenario
        </MenuItem>
        {folder !== undefined && (
          <MenuItem
            icon={Folder}
            description="The served folder, as it is on disk"
            onSelect={() => navigate({ hash: "" })}
          >
            {folder}
          </MenuItem>
        )}
        <MenuSeparator />
        <MenuLabel>{drafts.length > 0 ? "Kept in this browser" : "Whatever you edit is kept here"}</MenuLabel>
        {drafts.map((draft) => (
          <MenuItem
            key={draft.id}
            description={describeDraft(draft)}
            checked={draft.id === openDraftId()}
            onSelect={() => draft.id !== openDraftId() && navigate({ hash: "", draft: draft.id })}
          >
            {draft.title}
          </MenuItem>
        ))}
        {drafts.length > 0 && (
          <>
            <MenuSeparator />
            <MenuItem icon={ListChecks} onSelect={() => setTidying(true)}>
              Delete drafts…
            </MenuItem>
          </>
        )}
      </Menu>
      {tidying && (
        <Boundary name="The list of drafts">
          <DraftsDialog onClose={() => setTidying(false)} />
        </Boundary>
      )}
    </>
  );
}
