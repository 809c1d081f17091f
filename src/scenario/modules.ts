import { compareBytes } from "../kube/order.ts";
import type { Files } from "../kube/source.ts";
import { isSetAside } from "./paths.ts";

const MODULE_FILE = "cue.mod/module.cue";

export function moduleFile(folder: string): string {
  return folder === "" ? MODULE_FILE : `${folder}/${MODULE_FILE}`;
}

export function findModules(files: Files): string[] {
  return [...files.keys()]
    .filter((path) => `/${path}`.endsWith(`/${MODULE_FILE}`) && !isSetAside(path))
    .map((path) => path.slice(0, Math.max(0, path.length - MODULE_FILE.length - 1)))
    .sort(compareBytes);
}

/** A module's path without its major version, and that version. */
export function moduleName(files: Files, folder: string): { readonly path: string; readonly major: string } {
  const [, path = "", major = "v0"] =
    /^[ \t]*"?module"?:\s*"([^"@\n]*)(?:@(v\d+))?/m.exec(files.get(moduleFile(folder)) ?? "") ?? [];
  return { path, major };
}
