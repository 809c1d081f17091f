import { type Files, InputError } from "../kube/source.ts";
import { foldersAbove, safePath } from "./paths.ts";
import { checkSize } from "./size.ts";

/** Files from a stranger's list of names and texts: safe to write into a folder, and within the limits. */
export function collectFiles(entries: Iterable<readonly [path: string, text: string]>): Files {
  const files = new Map<string, string>();
  for (const [name, text] of entries) {
    const path = safePath(name);
    if (files.has(path)) throw new InputError(`there are two files named ${JSON.stringify(path)}`);
    files.set(path, text);
  }
  checkSize(files);
  for (const path of files.keys()) {
    const clash = foldersAbove(path).find((folder) => files.has(folder));
    if (clash) throw new InputError(`${JSON.stringify(clash)} is both a file and a folder`);
  }
  return files;
}
