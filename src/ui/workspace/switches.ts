import type { Files } from "../../kube/source.ts";
import { changesBetween } from "./changes.ts";

export const SWITCHES_FILE = "scenario.yaml";

function withoutSwitches(settings = ""): string {
  return settings.replace(/^(?:crossplane|world|providers): *[\w."']*(?:\r?\n|$)/gm, "").trim();
}

/** Whether files differ at most in the settings that the page has switches for. That is no work worth a draft. */
export function onlySwitched(before: Files, after: Files): boolean {
  return [...changesBetween(before, after)].every(
    ([path, text]) => path === SWITCHES_FILE && withoutSwitches(text) === withoutSwitches(before.get(path)),
  );
}
