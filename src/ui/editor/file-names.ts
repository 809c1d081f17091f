import { type Files, InputError } from "../../kube/source.ts";
import { safePath } from "../../scenario/paths.ts";

/** The path that a typed name stands for. Throws when a scenario could not be unpacked with a file of that name. */
export function newPath(typed: string, files: Files, replaced?: string): string {
  const name = typed.trim();
  if (name === "" || name.endsWith("/")) throw new InputError("Give the file a name.");
  const path = safePath(name);
  for (const other of files.keys()) {
    if (other === replaced) continue;
    if (other === path) throw new InputError(`${path} already exists.`);
    if (other.startsWith(`${path}/`)) throw new InputError(`${path} is a folder.`);
    if (path.startsWith(`${other}/`)) throw new InputError(`${other} is a file, so it cannot hold others.`);
  }
  return path;
}

export function starterText(path: string): string {
  return /(^|\/)cue\.mod\/module\.cue$/.test(path)
    ? 'module: "example.org/app@v0"\nlanguage: version: "v0.16.0"\n'
    : "";
}

/** The names that give a file its role. */
export const KNOWN_NAMES = [
  "xr.yaml",
  "composition.yaml",
  "required-resources.yaml",
  "observed-resources.yaml",
  "xrd.yaml",
  "functions.yaml",
  "credentials.yaml",
  "scenario.yaml",
] as const;
