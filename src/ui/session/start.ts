import { defaultExample, examples } from "virtual:examples";
import { savedRun } from "../../worker/client.ts";
import { useWorkspace, type Workspace } from "../workspace/store.ts";
import { decodeSelection, encodeSelection } from "./selection.ts";
import { showing, startAfresh, useSession } from "./store.ts";
import { forgetExamples, forgetResults, isOtherExample, switchExample, update } from "./updating.ts";

async function showPreview({ origin, files }: Workspace): Promise<void> {
  const example =
    origin.name === defaultExample.id ? defaultExample : await examples.find(({ id }) => id === origin.name)?.load();
  const { trace: live, problem, selection } = useSession.getState();
  if (!example?.preview || live || problem || useWorkspace.getState().files !== files) return;
  const run = savedRun(example.preview);
  if (!("trace" in run)) return;
  const { trace, outline } = run;
  useSession.setState({ ...showing(trace, selection), outline, files, findings: trace.findings, preview: true });
}

function follow(workspace: Workspace, previous?: Workspace): void {
  const opened = workspace.origin.id !== previous?.origin.id;
  const switched = !opened && isOtherExample(workspace.example);
  const trusted = workspace.untrusted !== previous?.untrusted;
  if (!opened && !switched && !trusted && workspace.files === previous?.files) return;
  if (trusted) forgetResults();
  if (opened) {
    forgetExamples();
    startAfresh(decodeSelection(workspace.opening.selection));
  } else if (switched) switchExample(workspace.example);
  if (workspace.files.size === 0 && !workspace.origin.id) return;
  update();
  // The live run does not depend on the preview, so one that fails to load is only missed.
  if (opened && workspace.origin.type === "example" && workspace.pristine) showPreview(workspace).catch(() => {});
}

/** Runs the files whenever they change, and tells the workspace what is selected. */
export function startSession(): void {
  useWorkspace.subscribe(follow);
  useSession.subscribe(({ selection, trace }, previous) => {
    if (selection === previous.selection || !trace) return;
    useWorkspace.getState().setSelection(encodeSelection(selection));
  });
  follow(useWorkspace.getState());
}
