import type { GitBaseline } from "../../cli/serve/baseline.ts";
import { followedFolder } from "../workspace/folder.ts";
import { useWorkspace } from "../workspace/store.ts";
import { useReviews } from "./store.ts";

/** Makes git's HEAD the baseline of a served folder. A pin stays, and gives way to it when it is taken off. */
export async function followHead(): Promise<void> {
  const { origin } = useWorkspace.getState();
  if (!followedFolder(useWorkspace.getState())) return;
  const response = await fetch(`api/baseline?known=${useReviews.getState().commit ?? ""}`).catch(() => undefined);
  if (response?.status !== 200) return;
  const { commit, files }: GitBaseline = await response.json();
  if (useWorkspace.getState().origin !== origin) return;
  const isPinned = useReviews.getState().unpinned !== undefined;
  useReviews.setState({ commit, ...(isPinned && { unpinned: new Map(files) }) });
  if (!isPinned) useWorkspace.getState().setBaseline(new Map(files));
}
