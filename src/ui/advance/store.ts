import { create } from "zustand";
import type { Identity } from "../../kube/identity.ts";
import { inspectorLogOf } from "../../scenario/imports/inspector-log.ts";
import { isStale, useSession } from "../session/store.ts";

export type EventDialog =
  { readonly type: "status"; readonly resource?: string } | { readonly type: "object"; readonly object?: Identity };

export const useEventDialog = create<{ readonly open?: EventDialog }>(() => ({}));

export function openEventDialog(open: EventDialog | undefined): void {
  useEventDialog.setState({ open });
}

/** Events need a timeline, and a run of the files as they are now to be added to. */
export function useCanAdvance(): boolean {
  return useSession(
    (session) =>
      session.trace?.world === "cluster" &&
      !session.preview &&
      !isStale(session) &&
      !(session.files && inspectorLogOf(session.files)),
  );
}
