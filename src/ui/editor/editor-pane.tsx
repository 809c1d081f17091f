import { Ellipsis, FolderTree, Pencil, Plus, Trash2, X } from "lucide-react";
import { lazy, type ReactNode, useId, useState } from "react";
import { Boundary } from "../primitives/boundary.tsx";
import { IconButton } from "../primitives/button.tsx";
import { Menu, MenuItem } from "../primitives/menu.tsx";
import { useWorkspace } from "../workspace/store.ts";
import { CodeArea } from "./code-area.tsx";
import { EditorFooter } from "./editor-footer.tsx";
import { TabStrip } from "./tab-strip.tsx";
import { closeTab, useActiveTab } from "./tabs.ts";
import "../primitives/tabs.css";
import "./editor-pane.css";

const FileNameDialog = lazy(() => import("./file-name-dialog.tsx"));
const FilesDialog = lazy(() => import("./files-dialog.tsx"));

export function EditorPane(): ReactNode {
  const tab = useActiveTab();
  const count = useWorkspace(({ files }) => files.size);
  const [dialog, setDialog] = useState<"add" | "rename" | "list">();
  const panelId = useId();
  const close = (): void => setDialog(undefined);
  const remove = (): void => useWorkspace.getState().change(new Map([[tab.file, undefined]]), `Deleted ${tab.file}`);

  return (
    <div className="editor-pane">
      <div className="tabs-bar">
        <TabStrip active={tab} panelId={panelId} onRename={() => tab.block === undefined && setDialog("rename")} />
        <IconButton icon={Plus} size="small" label="Add file" onClick={() => setDialog("add")} />
        <IconButton icon={FolderTree} size="small" label={`All files (${count})`} onClick={() => setDialog("list")} />
        {tab.block === undefined ? (
          <Menu
            align="end"
            trigger={<IconButton icon={Ellipsis} size="small" label="File actions" disabled={count === 0} />}
          >
            <MenuItem icon={Pencil} onSelect={() => setDialog("rename")}>
              Rename {tab.file}…
            </MenuItem>
            <MenuItem icon={Trash2} disabled={count < 2} onSelect={remove}>
              Delete {tab.file}
            </MenuItem>
          </Menu>
        ) : (
          <IconButton icon={X} size="small" label="Close this tab" onClick={() => closeTab(tab)} />
        )}
      </div>
      <div className="editor-panel" id={panelId} role="tabpanel" aria-label={tab.file || "File"}>
        <CodeArea file={tab.file} />
      </div>
      <EditorFooter tab={tab} />
      <Boundary name="The dialog" resetKey={dialog}>
        {dialog === "list" && <FilesDialog onClose={close} />}
        {dialog === "add" && <FileNameDialog onClose={close} />}
        {dialog === "rename" && <FileNameDialog file={tab.file} onClose={close} />}
      </Boundary>
    </div>
  );
}
