import { Play, Plus, Square } from "lucide-react";
import { lazy, type ReactNode } from "react";
import { Boundary } from "../primitives/boundary.tsx";
import { Button } from "../primitives/button.tsx";
import { Menu } from "../primitives/menu.tsx";
import { explainingFailure } from "../session/edit-files.ts";
import { useSession } from "../session/store.ts";
import { useCanAdvance } from "./store.ts";

const EventItems = lazy(async () => ({ default: (await import("./event-items.tsx")).EventItems }));

export function AdvanceButtons(): ReactNode {
  const disabled = !useCanAdvance();
  const isPlaying = useSession((session) => session.trace?.providers !== undefined);
  const hasXr = useSession((session) => session.trace?.reconciles.some(({ operation }) => !operation) ?? true);
  const toggle = (): Promise<void> =>
    explainingFailure(async () => (await import("./play.ts"))[isPlaying ? "stopPlaying" : "playToReady"]());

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
      {hasXr && (
        <Button
          variant={isPlaying ? "ghost" : "plain"}
          size="small"
          icon={isPlaying ? Square : Play}
          disabled={disabled}
          onClick={toggle}
        >
          {isPlaying ? "Stop providers" : "Play to Ready"}
        </Button>
      )}
    </div>
  );
}
