import type { ReactNode } from "react";
import { inspectorLogOf } from "../../scenario/imports/inspector-log.ts";
import { Button } from "../primitives/button.tsx";
import { Notice } from "../primitives/notice.tsx";
import { explainFailure } from "../session/edit-files.ts";
import { useSession } from "../session/store.ts";
import { notify } from "../workspace/notice-store.ts";
import { openImported } from "../workspace/routes.ts";
import { useWorkspace } from "../workspace/store.ts";

function complain(error: unknown): void {
  notify({ topic: "import", tone: "bad", text: `No scenario was made: ${explainFailure(error)}` });
}

async function turnIntoScenario(log: string): Promise<void> {
  const { inspectorScenario } = await import("../../scenario/imports/inspector-scenario.ts");
  const { isPlaceholderIn, PLACEHOLDER_NOTE } = await import("../../scenario/imports/inspector-secrets.ts");
  const files = inspectorScenario(log, useSession.getState().reconcileIndex);
  // The code in a log is as much a stranger's as that in a link.
  openImported(files, { title: "Scenario from an inspector log", untrusted: true });
  if ([...files.values()].some(isPlaceholderIn)) notify({ topic: "import", tone: "accent", text: PLACEHOLDER_NOTE });
}

export function InspectorNotice(): ReactNode {
  const log = useWorkspace(({ files }) => inspectorLogOf(files));
  if (log === undefined) return null;
  const action = (
    <Button size="small" variant="primary" onClick={() => turnIntoScenario(log).catch(complain)}>
      Turn into a scenario
    </Button>
  );
  return (
    <Notice tone="accent" actions={action}>
      These passes were recorded in a live cluster by the pipeline inspector. To change them, make a scenario from the
      selected reconcile.
    </Notice>
  );
}
