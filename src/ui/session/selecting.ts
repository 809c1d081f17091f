import { jsonEqual, own } from "../../kube/json.ts";
import type { Reconcile, Step } from "../../trace/trace.ts";
import { sourceOf } from "../passes/source.ts";
import { useWorkspace } from "../workspace/store.ts";
import { isAboutReconcile, type Selection, type ViewId } from "./selection.ts";
import { type Session, select, useSession } from "./store.ts";
import { useView } from "./view.ts";

/** Selects a place in the pass tables in place of the last, and lets the details follow it. */
export function selectCell(cell: Partial<Selection>): void {
  const { tab } = useSession.getState().selection;
  const none = { step: undefined, pass: undefined, row: undefined, key: undefined };
  select({ ...none, tab: isAboutReconcile(tab) ? undefined : tab, ...cell });
}

export function showView(view: ViewId): void {
  select({ view });
  useView.setState({ pane: "passes" });
}

/** The selected resource's name in the desired state of the selected reconcile's XR. The XR's own is "". */
export function selectedResource({ selection }: Session): string | undefined {
  return selection.row === "desired" ? selection.key : undefined;
}

/** The last step that changed a resource, or else the one that left it out. */
function stepOf({ steps }: Reconcile, name: string): Step | undefined {
  const changes = ({ passes }: Step): boolean => {
    const states = [passes[0]?.request.desired, passes.at(-1)?.response?.desired];
    const [before, after] = states.map((state) => (name ? own(state?.resources, name) : state?.composite)?.resource);
    return !jsonEqual(before, after);
  };
  const withholds = ({ passes }: Step): boolean =>
    passes.at(-1)?.notes?.withheld?.some((block) => block.name === name) ?? false;
  return steps.findLast(changes) ?? steps.find(withholds);
}

/** Selects a resource in every view, and reveals its line. Give a reconcile to reach another XR's resource. */
export function selectResource(name: string, index = useSession.getState().reconcileIndex): void {
  const reconcile = useSession.getState().trace?.reconciles[index];
  const step = reconcile && stepOf(reconcile, name);
  selectCell({ reconcile: index, step: step?.name, row: "desired", key: name });
  const range = step && sourceOf(reconcile, step, { pass: step.passes.length - 1, row: "desired", key: name });
  if (range) useWorkspace.getState().reveal(range);
}
