import type { Files } from "../../kube/source.ts";
import { type Changes, changesBetween } from "./changes.ts";

function withoutSwitches(settings = ""): string {
  return settings.replace(/^(?:crossplane|world|providers): *[\w."']*(?:\r?\n|$)/gm, "").trim();
}

/** Whether files differ at most in the settings that the page has switches for. That is no work worth a draft. */
export function onlySwitched(before: Files, after: Files): boolean {
  return [...changesBetween(before, after)].every(
    ([path, text]) => path.endsWith("scenario.yaml") && withoutSwitches(text) === withoutSwitches(before.get(path)),
  );
}

/** Such a difference as text, for a history entry to hold. */
export function switchesBetween(before: Files, after: Files): string | undefined {
  const changes = changesBetween(before, after);
  return changes.size > 0 ? JSON.stringify([...changes]) : undefined;
}

export function changesOfSwitches(switches: string): Changes {
  const pairs: [string, string | null][] = JSON.parse(switches);
  return new Map(pairs.map(([path, text]) => [path, text ?? undefined]));
}
