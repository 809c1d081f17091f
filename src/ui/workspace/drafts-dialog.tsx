import { Pencil, Trash2, Undo2 } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { Button, IconButton } from "../primitives/button.tsx";
import { Dialog } from "../primitives/dialog.tsx";
import { TextField } from "../primitives/field.tsx";
import { Empty, Notice } from "../primitives/notice.tsx";
import { listed } from "../wording.ts";
import { openDraftId } from "./autosave.ts";
import type { Draft } from "./draft.ts";
import type { ListedDraft } from "./draft-database.ts";
import { describeDraft } from "./draft-description.ts";
import { amendDraft, deleteDraft, listDrafts, readDraft, saveDraft, useDrafts } from "./drafts.ts";
import { leaveDraft, navigate } from "./routes.ts";
import { useWorkspace } from "./store.ts";
import "./drafts-dialog.css";

async function rename(id: string, title: string): Promise<void> {
  if (id === openDraftId()) useWorkspace.setState({ title });
  await amendDraft(id, { title });
  await listDrafts();
}

function NameField({ draft, onDone }: { readonly draft: ListedDraft; readonly onDone: () => void }): ReactNode {
  const [name, setName] = useState(draft.title);
  function finish(): void {
    if (name.trim() !== "" && name !== draft.title) void rename(draft.id, name.trim());
    onDone();
  }
  return (
    <input
      ref={(input) => void (input !== document.activeElement && input?.select())}
      className="input"
      aria-label="Name of the draft"
      value={name}
      onChange={({ target }) => setName(target.value)}
      onBlur={finish}
      onKeyDown={(event) => {
        if (event.key !== "Enter") return;
        event.preventDefault();
        event.currentTarget.parentElement?.querySelector("button")?.focus();
      }}
    />
  );
}

interface RowProps {
  readonly draft: ListedDraft;
  readonly onOpen: () => void;
  readonly onDelete: () => void;
}

function Row({ draft, onOpen, onDelete }: RowProps): ReactNode {
  const [renaming, setRenaming] = useState(false);
  const isOpen = draft.id === openDraftId();
  return (
    <li>
      {renaming ? (
        <NameField draft={draft} onDone={() => setRenaming(false)} />
      ) : (
        <button type="button" className="draft-name" aria-current={isOpen} onClick={onOpen}>
          <strong>{draft.title}</strong>
          <span className="muted">{(isOpen ? "Open · " : "") + describeDraft(draft)}</span>
        </button>
      )}
      <IconButton icon={Pencil} size="small" label={`Rename ${draft.title}`} onClick={() => setRenaming(true)} />
      <IconButton icon={Trash2} size="small" label={`Delete ${draft.title}`} onClick={onDelete} />
    </li>
  );
}

export default function DraftsDialog({ onClose }: { readonly onClose: () => void }): ReactNode {
  const drafts = useDrafts(({ list }) => list);
  const [search, setSearch] = useState("");
  const [deleted, setDeleted] = useState<readonly Draft[]>([]);
  const searchField = useRef<HTMLInputElement>(null);
  const words = search.toLowerCase().split(/\s+/);
  const found = drafts.filter((draft) => {
    const text = `${draft.title} ${describeDraft(draft)}`.toLowerCase();
    return words.every((word) => text.includes(word));
  });

  async function remove(id: string): Promise<void> {
    searchField.current?.focus();
    if (id === openDraftId()) await leaveDraft();
    const draft = await readDraft(id);
    await deleteDraft(id);
    if (draft) setDeleted((earlier) => [...earlier, draft]);
    await listDrafts();
  }

  function restore(): void {
    searchField.current?.focus();
    const draft = deleted.at(-1);
    if (draft) saveDraft(draft);
    setDeleted(deleted.slice(0, -1));
    void listDrafts();
  }

  function open(id: string): void {
    if (id !== openDraftId()) void navigate({ hash: "", draft: id });
    onClose();
  }

  const undo = (
    <Button size="small" icon={Undo2} onClick={restore}>
      Undo
    </Button>
  );
  return (
    <Dialog title="Drafts" description="They stay in this browser until you delete them." onClose={onClose}>
      <TextField
        ref={searchField}
        type="search"
        label="Search drafts"
        value={search}
        onChange={({ target }) => setSearch(target.value)}
      />
      {deleted.length > 0 && (
        <Notice tone="neutral" role="alert" actions={undo}>
          Deleted {listed(deleted.map(({ title }) => title).reverse())}.
        </Notice>
      )}
      <ul className="plain-list draft-list">
        {found.map((draft) => (
          <Row key={draft.id} draft={draft} onOpen={() => open(draft.id)} onDelete={() => remove(draft.id)} />
        ))}
      </ul>
      {found.length === 0 && <Empty>{drafts.length > 0 ? "No draft matches." : "There are no drafts."}</Empty>}
    </Dialog>
  );
}
