import { defaultExample, examples } from "virtual:examples";
import { useWorkspace, type Workspace } from "../workspace/store.ts";
import { showSelectedReconcile } from "./presenting.ts";
import { runFiles } from "./runs.ts";
import { decodeSelection, encodeSelection } from "./selection.ts";
import { useSession } from "./store.ts";

async function showPreview({ origin, files }: Workspace): Promise<void> {
  const example =
    origin.name === defaultExample.id ? defaultExample : await examples.find(({ id }) => id === origin.name)?.load();
  const { summary: live, problem } = useSession.getState();
  if (!example?.preview || live || problem || useWorkspace.getState().files !== files) return;
  const { summary, outline, first } = example.preview;
  useSession.setState({
    summary,
    outline,
    files,
    findings: summary.findings,
    reconcile: first,
    reconcileIndex: 0,
    fetchReconcile: async (index) => (index === 0 ? first : undefined),
  });
}

function follow(workspace: Workspace, previous?: Workspace): void {
  const opened = workspace.origin.id !== previous?.origin.id;
  if (!opened && workspace.files === previous?.files) return;
  if (opened) {
    useSession.setState(
      { ...useSession.getInitialState(), selection: decodeSelection(workspace.opening.selection) },
      true,
    );
  }
  if (workspace.files.size === 0 && !workspace.origin.id) return;
  runFiles(workspace.files);
  // The live run does not depend on the preview, so one that fails to load is only missed.
  if (opened && workspace.origin.type === "example" && workspace.pristine) showPreview(workspace).catch(() => {});
}

/** Runs the files whenever they change, and keeps the reconcile on screen in step with the selection. */
export function startSession(): void {
  useWorkspace.subscribe(follow);
  useSession.subscribe(({ selection, summary }, previous) => {
    if (selection === previous.selection || !summary) return;
    useWorkspace.getState().setSelection(encodeSelection(selection));
    if (selection.reconcile !== previous.selection.reconcile) void showSelectedReconcile();
  });
  follow(useWorkspace.getState());
}
