import { type Json, valueAt } from "../../kube/json.ts";
import type { Files, TextEdit } from "../../kube/source.ts";
import { parseYaml } from "../../kube/yaml/read.ts";
import { setSetting } from "../../scenario/edits/settings.ts";
import { settingsFile } from "../session/examples.ts";
import { useSession } from "../session/store.ts";
import { applyChanges, changesOfEdits } from "../workspace/changes.ts";

export function edited(files: Files, edits: readonly TextEdit[]): Files {
  return applyChanges(files, changesOfEdits(files, edits));
}

/** A setting of the open example, and the file that gives it: the example's own, or else one that it shares. */
export function settingOf(files: Files, key: string): { readonly file: string; readonly value: Json } | undefined {
  const shared = useSession.getState().outline?.roles.filter(({ role }) => role === "settings") ?? [];
  for (const file of [settingsFile(), ...shared.map(({ range }) => range.file)]) {
    const value = valueAt(parseYaml(files.get(file) ?? "", file), key) ?? undefined;
    if (value !== undefined) return { file, value };
  }
  return undefined;
}

/** Sets or removes a setting of the open example alone. */
export function withSetting(files: Files, key: string, value: Json | undefined): Files {
  return edited(files, setSetting(files, [key], value, settingsFile()));
}

/** An example's own list replaces a shared one, so it starts as a copy. */
export function withOwnList(files: Files, key: "timeline" | "deny"): Files {
  const found = settingOf(files, key);
  return found && found.file !== settingsFile() ? withSetting(files, key, found.value) : files;
}
