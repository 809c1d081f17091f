import type { Files } from "../../kube/source.ts";
import { inspectorLogOf } from "../../scenario/imports/inspector-log.ts";
import { explainFailure } from "../session/edit-files.ts";
import { showTrace } from "../session/runs.ts";
import { useSession } from "../session/store.ts";
import { dismiss, notify } from "../workspace/notice-store.ts";
import { useWorkspace } from "../workspace/store.ts";

export function complainOfLog(error: unknown): void {
  notify({ topic: "import", tone: "bad", text: `The inspector log cannot be used: ${explainFailure(error)}` });
}

async function showLog(files: Files, log: string): Promise<void> {
  const { inspectorTrace } = await import("../../scenario/imports/inspector-trace.ts");
  if (useWorkspace.getState().files !== files) return;
  showTrace(inspectorTrace(log));
  useSession.setState({ files });
}

/** A pipeline inspector log is kept and shared as a file, but it is read as a trace, where other files are run. */
export function followInspectorLogs(): void {
  useWorkspace.subscribe(({ files, origin }, before) => {
    const log = files === before.files ? undefined : inspectorLogOf(files);
    if (log === undefined) return;
    if (origin === before.origin) dismiss("import");
    showLog(files, log).catch(complainOfLog);
  });
}
