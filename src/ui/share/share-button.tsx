import { Share2 } from "lucide-react";
import { lazy, type ReactNode, useState } from "react";
import { Boundary } from "../primitives/boundary.tsx";
import { Button } from "../primitives/button.tsx";

const ShareDialog = lazy(() => import("./share-dialog.tsx"));

export function ShareButton(): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button variant="primary" icon={Share2} onClick={() => setOpen(true)}>
        Share
      </Button>
      {open && (
        <Boundary name="Sharing">
          <ShareDialog onClose={() => setOpen(false)} />
        </Boundary>
      )}
    </>
  );
}
