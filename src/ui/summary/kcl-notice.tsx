import type { ReactNode } from "react";
import { Button } from "../primitives/button.tsx";
import { Notice } from "../primitives/notice.tsx";
import { serverRunsKcl } from "../session/kcl.ts";
import { type Session, useSession } from "../session/store.ts";
import { useWorkspace } from "../workspace/store.ts";

export function RunKclButton(): ReactNode {
  const untrusted = useWorkspace((workspace) => workspace.untrusted);
  if (!untrusted || !serverRunsKcl()) return null;
  return (
    <Button size="small" onClick={useWorkspace.getState().trust}>
      Run KCL
    </Button>
  );
}

/** With no server there is nothing to say until the recording is out of date. */
function noticeOf({ reconcile, trace }: Session): string | undefined {
  const recorded = reconcile?.steps.flatMap(({ name, passes }) =>
    passes.flatMap(({ notes }) => (notes?.howToRun ? [{ name, notes }] : [])),
  );
  // Until the API server has loaded, objects differ from those that were recorded.
  const stale = !trace?.checking && recorded?.find(({ notes }) => notes.answeredBy === "stale");
  if (stale) return `Step "${stale.name}" is recorded, and does not follow your edits. ${stale.notes.howToRun}`;
  return recorded?.[0] && serverRunsKcl()
    ? `Step "${recorded[0].name}" is recorded. ${recorded[0].notes.howToRun}`
    : undefined;
}

export function KclNotice(): ReactNode {
  const text = useSession(noticeOf);
  if (text === undefined) return null;
  return (
    <Notice tone="note" role="alert" actions={<RunKclButton />}>
      {text}
    </Notice>
  );
}
