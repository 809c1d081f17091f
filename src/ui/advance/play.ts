import { parseDuration } from "../../kube/duration.ts";
import { settingsFile } from "../session/examples.ts";
import { showView } from "../session/selecting.ts";
import { useSession } from "../session/store.ts";
import { useWorkspace } from "../workspace/store.ts";
import { commit } from "./events.ts";
import { settingOf, withSetting } from "./settings.ts";

/** An `until` shorter than this would stop the clock before much had come up. */
const SHORTEST_PLAY = 120;

export function playToReady(): void {
  const { files } = useWorkspace.getState();
  const played = withSetting(files, "providers", "auto");
  const until = settingOf(played, "until");
  const isShort = until !== undefined && (parseDuration(String(until.value)).seconds ?? 0) < SHORTEST_PLAY;
  const follow = { from: 0, xr: useSession.getState().trace?.reconciles[0]?.xr, toEnd: true };
  commit(
    isShort ? withSetting(played, "until", until.file === settingsFile() ? undefined : "1h") : played,
    "Made providers automatic",
    follow,
  );
  showView("resources");
}

export function stopPlaying(): void {
  const { files } = useWorkspace.getState();
  const without = withSetting(files, "providers", undefined);
  const isShared = settingOf(without, "providers")?.value === "auto";
  commit(isShared ? withSetting(files, "providers", "none") : without, "Stopped automatic providers", undefined);
}
