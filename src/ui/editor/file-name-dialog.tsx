import { type ReactNode, useId, useState } from "react";
import { InputError } from "../../kube/source.ts";
import { renameFile } from "../../scenario/edits/rename.ts";
import { Button } from "../primitives/button.tsx";
import { Dialog } from "../primitives/dialog.tsx";
import { TextField } from "../primitives/field.tsx";
import { Notice } from "../primitives/notice.tsx";
import { changesBetween } from "../workspace/changes.ts";
import { useWorkspace } from "../workspace/store.ts";
import { KNOWN_NAMES, newPath, starterText } from "./file-names.ts";
import { showTab } from "./tabs.ts";

interface FileNameDialogProps {
  /** The file to rename. Without it, a file is added. */
  readonly file?: string;
  readonly onClose: () => void;
}

function rename(from: string, to: string): void {
  const { files, change } = useWorkspace.getState();
  change(changesBetween(files, renameFile(files, from, to)), `Renamed ${from} to ${to}`);
}

export default function FileNameDialog({ file, onClose }: FileNameDialogProps): ReactNode {
  const [name, setName] = useState(file ?? "");
  const [refusal, setRefusal] = useState<string>();
  const { files, change } = useWorkspace();
  const form = useId();

  function submit(typed: string): void {
    try {
      const path = newPath(typed, files, file);
      if (file === undefined) change(new Map([[path, starterText(path)]]), `Added ${path}`);
      else if (path !== file) rename(file, path);
      showTab({ file: path });
      onClose();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      setRefusal(error.message);
    }
  }

  const missing = file === undefined ? KNOWN_NAMES.filter((known) => !files.has(known)) : [];
  return (
    <Dialog
      title={file === undefined ? "Add a file" : `Rename ${file}`}
      description="Use / for folders. A folder that has a cue.mod/module.cue is a CUE module."
      onClose={onClose}
      footer={
        <Button type="submit" form={form} variant="primary">
          {file === undefined ? "Add" : "Rename"}
        </Button>
      }
    >
      <form
        id={form}
        onSubmit={(event) => {
          event.preventDefault();
          submit(name);
        }}
      >
        <TextField
          label="File name"
          value={name}
          autoCapitalize="off"
          onChange={({ target }) => setName(target.value)}
        />
      </form>
      {refusal && (
        <Notice tone="bad" role="alert">
          {refusal}
        </Notice>
      )}
      {missing.length > 0 && (
        <div className="known-names">
          <span className="muted">Or one with a role:</span>
          {missing.map((known) => (
            <Button key={known} size="small" onClick={() => submit(known)}>
              {known}
            </Button>
          ))}
        </div>
      )}
    </Dialog>
  );
}
