import { Upload } from "lucide-react";
import { lazy, type ReactNode, useState } from "react";
import { Boundary } from "../primitives/boundary.tsx";
import { Button } from "../primitives/button.tsx";
import { DropZone } from "./drop-zone.tsx";

const ImportDialog = lazy(() => import("./import-dialog.tsx"));

export function ImportButton(): ReactNode {
  const [open, setOpen] = useState(false);
  const close = (): void => setOpen(false);
  return (
    <>
      <Button variant="ghost" icon={Upload} onClick={() => setOpen(true)}>
        Import
      </Button>
      <DropZone onDrop={close} />
      {open && (
        <Boundary name="Import">
          <ImportDialog onClose={close} />
        </Boundary>
      )}
    </>
  );
}
