import { Redo2, Undo2 } from "lucide-react";
import { type ReactNode, type RefObject, useEffect, useRef } from "react";
import { Button, IconButton } from "../primitives/button.tsx";
import { useSession } from "../session/store.ts";
import type { Direction } from "../workspace/history.ts";
import { useWorkspace } from "../workspace/store.ts";
import { showTab } from "./tabs.ts";

/** A file that comes back is shown, since nothing else on screen may tell of it. */
function travel(direction: Direction): void {
  const before = useWorkspace.getState();
  before[direction]();
  const { files, undoable } = useWorkspace.getState();
  const restored = [...(undoable?.after.keys() ?? [])].find((path) => files.has(path) && !before.files.has(path));
  if (restored !== undefined) showTab({ file: restored });
}

/** A text field has its own undo. */
function onKeyDown(event: KeyboardEvent): void {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || event.altKey || (key !== "z" && (key !== "y" || event.metaKey))) return;
  if (event.target instanceof Element && event.target.closest("input, textarea, .monaco-editor, [role=dialog]")) return;
  event.preventDefault();
  travel(key === "y" || event.shiftKey ? "redo" : "undo");
}

function focusIsLost(): boolean {
  return document.activeElement === document.body || (document.activeElement?.matches(":disabled") ?? true);
}

/** A fix's button is disabled by its edit, and goes with its finding. The focus then moves on to the way back. */
function catchFocus(undo: RefObject<HTMLButtonElement | null>, signal: AbortSignal): void {
  let watching = false;
  const check = (isLast: boolean): void => {
    requestAnimationFrame(() => {
      if (watching && focusIsLost()) undo.current?.focus({ preventScroll: true });
      if (isLast) watching = false;
    });
  };
  const stops = [
    useWorkspace.subscribe(({ undoable }, before) => {
      if (undoable === before.undoable) return;
      watching = undoable !== undefined;
      if (watching) check(false);
    }),
    useSession.subscribe(({ running }, before) => watching && before.running && !running && check(true)),
  ];
  for (const stop of stops) signal.addEventListener("abort", stop);
}

export function HistoryButtons(): ReactNode {
  const [undo, redo] = [
    useWorkspace(({ history }) => history.undo.at(-1)?.label),
    useWorkspace(({ history }) => history.redo.at(-1)?.label),
  ];
  const undoButton = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    const mounted = new AbortController();
    addEventListener("keydown", onKeyDown, { signal: mounted.signal });
    catchFocus(undoButton, mounted.signal);
    return () => mounted.abort();
  }, []);
  if (undo === undefined && redo === undefined) return null;
  // With `disabled`, the last step would take the focus away.
  return (
    <span className="editor-history">
      <Button
        ref={undoButton}
        size="small"
        icon={Undo2}
        aria-disabled={undo === undefined}
        title={undo && `Undo: ${undo}`}
        onClick={() => travel("undo")}
      >
        Undo
      </Button>
      <IconButton
        size="small"
        icon={Redo2}
        label="Redo"
        aria-disabled={redo === undefined}
        title={redo && `Redo: ${redo}`}
        onClick={() => travel("redo")}
      />
    </span>
  );
}
