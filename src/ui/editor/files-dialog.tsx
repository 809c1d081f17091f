import { type ReactNode, useState } from "react";
import { compareBytes } from "../../kube/order.ts";
import { baseName, folderOf } from "../../scenario/paths.ts";
import { Dialog } from "../primitives/dialog.tsx";
import { TextField } from "../primitives/field.tsx";
import { Empty } from "../primitives/notice.tsx";
import { useSession } from "../session/store.ts";
import { useWorkspace } from "../workspace/store.ts";
import { rolesByFile } from "./file-kinds.ts";
import { showTab } from "./tabs.ts";

const LISTED = 200;

export default function FilesDialog({ onClose }: { readonly onClose: () => void }): ReactNode {
  const [filter, setFilter] = useState("");
  const files = useWorkspace((workspace) => workspace.files);
  const roles = rolesByFile(useSession(({ outline }) => outline?.roles));
  const words = filter.toLowerCase().split(/\s+/);
  const found = [...files.keys()]
    .filter((path) => words.every((word) => path.toLowerCase().includes(word)))
    .sort((a, b) => compareBytes(folderOf(a), folderOf(b)) || compareBytes(a, b));

  function open(file: string | undefined): void {
    if (file === undefined) return;
    showTab({ file });
    onClose();
  }

  return (
    <Dialog title="All files" description="Each file, with the role that it was given." onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          open(found[0]);
        }}
      >
        <TextField label="Find a file" value={filter} onChange={({ target }) => setFilter(target.value)} />
      </form>
      <ul className="plain-list file-list">
        {found.slice(0, LISTED).map((path) => (
          <li key={path}>
            <button type="button" onClick={() => open(path)}>
              <code>
                <span className="muted">{path.slice(0, -baseName(path).length)}</span>
                {baseName(path)}
              </code>
              <span className="muted">{roles.get(path)}</span>
            </button>
          </li>
        ))}
      </ul>
      {found.length === 0 && <Empty>No file has that in its path.</Empty>}
      {found.length > LISTED && <Empty>And {found.length - LISTED} more. Type to narrow the list.</Empty>}
    </Dialog>
  );
}
