import { lazy, type ReactNode } from "react";
import { useEventDialog } from "./store.ts";

const StatusDialog = lazy(async () => ({ default: (await import("./status-dialog.tsx")).StatusDialog }));
const ObjectDialog = lazy(async () => ({ default: (await import("./object-dialog.tsx")).ObjectDialog }));

export function EventDialogHost(): ReactNode {
  const open = useEventDialog((dialog) => dialog.open);
  if (!open) return null;
  return open.type === "status" ? <StatusDialog initial={open.resource} /> : <ObjectDialog initial={open.object} />;
}
