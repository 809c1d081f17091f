import { type ReactNode, useState } from "react";
import { Button } from "../primitives/button.tsx";
import { Dialog } from "../primitives/dialog.tsx";
import { Checkbox } from "../primitives/field.tsx";
import { Empty } from "../primitives/notice.tsx";
import { openDraftId, retrySave } from "./autosave.ts";
import { describeDraft } from "./draft-description.ts";
import { KEPT_DRAFTS, listDrafts, removeDraft } from "./shelf.ts";

export default function DraftsDialog({ onClose }: { readonly onClose: () => void }): ReactNode {
  const [drafts] = useState(() => listDrafts().filter(({ id }) => id !== openDraftId()));
  const [chosen, setChosen] = useState<readonly string[]>([]);

  function remove(): void {
    for (const id of chosen) removeDraft(id);
    retrySave();
    onClose();
  }

  return (
    <Dialog
      title="Delete drafts"
      description={`This browser keeps your ${KEPT_DRAFTS} newest drafts. A deleted draft is gone for good, unless another tab has it open.`}
      onClose={onClose}
      footer={
        <Button variant="primary" disabled={chosen.length === 0} onClick={remove}>
          Delete selected
        </Button>
      }
    >
      {drafts.length === 0 && <Empty>There is no draft but the one that is open.</Empty>}
      {drafts.map((draft) => (
        <Checkbox
          key={draft.id}
          checked={chosen.includes(draft.id)}
          onChange={(on) => setChosen(on ? [...chosen, draft.id] : chosen.filter((id) => id !== draft.id))}
        >
          <span>
            {draft.title} <span className="muted">{describeDraft(draft)}</span>
          </span>
        </Checkbox>
      ))}
    </Dialog>
  );
}
