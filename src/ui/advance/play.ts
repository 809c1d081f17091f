import { parseDuration } from "../../kube/duration.ts";
import { stringAt } from "../../kube/json.ts";
import { parseYaml } from "../../kube/yaml/read.ts";
import { settingsFile } from "../../scenario/defaults.ts";
import { setSetting } from "../../scenario/edits/settings.ts";
import { showView } from "../session/selecting.ts";
import { useSession } from "../session/store.ts";
import { useWorkspace } from "../workspace/store.ts";
import { commit, edited } from "./events.ts";

/** An `until` shorter than this would stop the clock before much had come up. */
const SHORTEST_PLAY = 120;

export function playToReady(): void {
  const { files } = useWorkspace.getState();
  const played = edited(files, setSetting(files, ["providers"], "auto"));
  const until = stringAt(parseYaml(played.get(settingsFile(played)) ?? ""), "until");
  const isShort = until !== undefined && (parseDuration(until).seconds ?? 0) < SHORTEST_PLAY;
  const follow = { from: 0, xr: useSession.getState().trace?.reconciles[0]?.xr, toEnd: true };
  commit(
    isShort ? edited(played, setSetting(played, ["until"], undefined)) : played,
    "Made providers automatic",
    follow,
  );
  showView("resources");
}

export function stopPlaying(): void {
  const { files } = useWorkspace.getState();
  commit(edited(files, setSetting(files, ["providers"], undefined)), "Stopped automatic providers", undefined);
}
