import { CheckCheck, Plus } from "lucide-react";
import { lazy, type ReactNode, useState } from "react";
import { Boundary } from "../primitives/boundary.tsx";
import { Button } from "../primitives/button.tsx";
import { Menu } from "../primitives/menu.tsx";
import { attempt } from "../session/edit-files.ts";
import { useCanAdvance } from "./store.ts";

const EventItems = lazy(async () => ({ default: (await import("./event-items.tsx")).EventItems }));

export function AdvanceButtons(): ReactNode {
  const disabled = !useCanAdvance();
  const [busy, setBusy] = useState(false);

  async function markAll(): Promise<void> {
    if (busy) return;
    setBusy(true);
    await attempt(async () => (await import("./mark-all-ready.ts")).markAllReady());
    setBusy(false);
  }

  const add = (
    <Button variant="ghost" size="small" icon={Plus} disabled={disabled}>
      Add event
    </Button>
  );
  return (
    <div className="advance">
      <Menu trigger={add} align="end">
        <Boundary name="The events">
          <EventItems />
        </Boundary>
      </Menu>
      <Button
        variant="ghost"
        size="small"
        icon={CheckCheck}
        title="Mark every composed resource ready, and go on until nothing new appears"
        disabled={disabled}
        aria-disabled={busy}
        onClick={markAll}
      >
        Mark all ready
      </Button>
    </div>
  );
}
