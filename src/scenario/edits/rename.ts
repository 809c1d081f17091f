import { listAt, objectAt, type Path, valueAt } from "../../kube/json.ts";
import { type Files, InputError } from "../../kube/source.ts";
import { applyEdits } from "../../kube/text.ts";
import { folderOf, joinPath } from "../paths.ts";
import { isSettingsFile, ownSettingsFile } from "../settings.ts";
import type { Operation } from "./document.ts";
import { editSettings } from "./settings.ts";

function relativeTo(folder: string, path: string): string {
  const [from, to] = [folder.split("/").filter(Boolean), path.split("/")];
  let shared = 0;
  while (shared < from.length && from[shared] === to[shared]) shared++;
  return [...from.slice(shared).map(() => ".."), ...to.slice(shared)].join("/");
}

/** The text of a file of settings, with the paths under `use` and `mounts` still leading to the same files. */
function following(files: Files, file: string, moved: ReadonlyMap<string, string>): string {
  const text = files.get(file) ?? "";
  const plan: Parameters<typeof editSettings>[1] = (settings) =>
    ["use", "mounts"]
      .flatMap((section) => Object.keys(objectAt(settings, section) ?? {}).map((key): Path => [section, key]))
      .flatMap((path) => [path, ...listAt(settings, ...path).map((_, index) => [...path, index])])
      .flatMap((path): Operation[] => {
        const written = valueAt(settings, ...path);
        const place = typeof written === "string" ? joinPath(folderOf(file), written) : undefined;
        if (place === undefined || !(moved.has(place) || folderOf(moved.get(file) ?? file) !== folderOf(file)))
          return [];
        return [{ type: "set", path, value: relativeTo(folderOf(moved.get(file) ?? file), moved.get(place) ?? place) }];
      });
  try {
    return applyEdits(text, editSettings(files, plan, file));
  } catch (error) {
    if (error instanceof InputError) return text;
    throw error;
  }
}

/** The files after a rename. The settings that name the file follow it, and so do an XR's own. */
export function renameFile(files: Files, from: string, to: string): Files {
  const moved = new Map([[from, to]]);
  if (files.has(ownSettingsFile(from)) && !files.has(ownSettingsFile(to)))
    moved.set(ownSettingsFile(from), ownSettingsFile(to));
  return new Map(
    [...files].map(([path, text]) => [
      moved.get(path) ?? path,
      isSettingsFile(path) ? following(files, path, moved) : text,
    ]),
  );
}
