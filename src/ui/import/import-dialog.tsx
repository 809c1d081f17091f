import { File as FileIcon, FolderOpen, type LucideIcon } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { Button } from "../primitives/button.tsx";
import { Dialog } from "../primitives/dialog.tsx";
import { Checkbox, TextArea } from "../primitives/field.tsx";
import { Notice } from "../primitives/notice.tsx";
import { explainFailure } from "../session/edit-files.ts";
import { importOffer, type Offer } from "./importing.ts";

interface PickerProps {
  readonly label: string;
  readonly icon: LucideIcon;
  readonly folder?: boolean;
  readonly onPick: (files: File[]) => void;
}

function Picker({ label, icon, folder, onPick }: PickerProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button icon={icon} onClick={() => input.current?.click()}>
        {label}
      </Button>
      <input
        ref={input}
        type="file"
        hidden
        multiple
        {...(folder && { webkitdirectory: "" })}
        onChange={({ target }) => {
          onPick([...(target.files ?? [])]);
          target.value = "";
        }}
      />
    </>
  );
}

export default function ImportDialog({ onClose }: { readonly onClose: () => void }): ReactNode {
  const [text, setText] = useState("");
  const [add, setAdd] = useState(false);
  const [failure, setFailure] = useState<string>();

  function take(offer: Offer): void {
    importOffer(offer, add ? "add" : "open").then(onClose, (error: unknown) => setFailure(explainFailure(error)));
  }

  return (
    <Dialog
      title="Import"
      description="What you import opens as a new draft, and stays in this browser."
      onClose={onClose}
      footer={
        <>
          <span className="import-choice">
            <Checkbox checked={add} onChange={setAdd}>
              Add to the open files instead
            </Checkbox>
          </span>
          <Button variant="primary" disabled={text.trim() === ""} onClick={() => take(text)}>
            Import
          </Button>
        </>
      }
    >
      <TextArea
        label="Paste"
        rows={8}
        value={text}
        placeholder="A share link from any host, YAML, kubectl get -o yaml output, CUE, HCL, txtar or a pipeline inspector log"
        onChange={({ target }) => setText(target.value)}
      />
      <div className="import-pickers">
        <Picker label="Choose files" icon={FileIcon} onPick={take} />
        <Picker label="Choose a folder" icon={FolderOpen} folder onPick={take} />
        <span className="muted">or drop files, a folder or a ZIP anywhere</span>
      </div>
      {failure && (
        <Notice tone="bad" role="alert">
          Nothing was imported: {failure}
        </Notice>
      )}
    </Dialog>
  );
}
