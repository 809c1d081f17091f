import { FilePlus, Folder, ListChecks } from "lucide-react";
import { lazy, type ReactNode, useState } from "react";
import { Boundary } from "../primitives/boundary.tsx";
import { Menu, MenuItem, MenuLabel, MenuSeparator } from "../primitives/menu.tsx";
import { openDraftId } from "./autosave.ts";
import { describeDraft } from "./draft-description.ts";
import { listDrafts, useDrafts } from "./drafts.ts";
import { useFolder } from "./folder.ts";
import { navigate } from "./routes.ts";

const DraftsDialog = lazy(() => import("./drafts-dialog.tsx"));

const IN_MENU = 30;

export function DraftsMenu(): ReactNode {
  const drafts = useDrafts(({ list }) => list);
  const [listing, setListing] = useState(false);
  const folder = useFolder(({ served }) => served?.name);

  return (
    <>
      <Menu trigger="Drafts" onOpenChange={(open) => open && listDrafts()}>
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
        {drafts.slice(0, IN_MENU).map((draft) => (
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
            <MenuItem icon={ListChecks} onSelect={() => setListing(true)}>
              Search, rename or delete…
            </MenuItem>
          </>
        )}
      </Menu>
      {listing && (
        <Boundary name="The list of drafts">
          <DraftsDialog onClose={() => setListing(false)} />
        </Boundary>
      )}
    </>
  );
}
