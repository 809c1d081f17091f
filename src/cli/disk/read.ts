import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { isAbsolute, join, relative, sep } from "node:path";
import { languageOfFile } from "../../functions/registry.ts";
import { LIMITS } from "../../kube/limits.ts";
import { compareBytes } from "../../kube/order.ts";
import { type Files, InputError } from "../../kube/source.ts";
import { decodeFile } from "../../scenario/decode.ts";
import { isJunk } from "../../scenario/paths.ts";
import { TOO_MANY_BYTES, TOO_MANY_FILES } from "../../scenario/size.ts";

/** Such a file is meant to be text, so a binary one is reported and not passed over. */
function isSource(path: string): boolean {
  return /\.(ya?ml|json|txtar)$/i.test(path) || languageOfFile(path) !== undefined;
}

export function isInside(realFolder: string, realPath: string): boolean {
  const path = relative(realFolder, realPath);
  return path.split(sep)[0] !== ".." && !isAbsolute(path);
}

export interface Listed {
  readonly path: string;
  /** Why a symbolic link is not followed. */
  readonly refusal?: string;
}

/** A repository may be a stranger's, so a link out of it could name any of the user's files. */
function linkRefusal(top: string, path: string, isLinked: boolean): string | undefined {
  let target: string;
  try {
    target = realpathSync(join(top, path));
  } catch {
    return "it is a symbolic link that leads nowhere";
  }
  if (!isInside(top, target)) return "it is a symbolic link that leads out of the folder; copy its target in";
  if (!statSync(target).isDirectory()) return undefined;
  if (isLinked || isInside(target, join(top, path))) return "it is a symbolic link to a folder that is read already";
  return /(?:^|[/\\])\./.test(relative(top, target)) ? "it is a symbolic link into a dot-folder" : undefined;
}

/** The files and links under a folder, less dot-names and tools' leftovers. */
export function listEntries(folder: string): Listed[] {
  const top = realpathSync(folder);
  const under = (prefix: string, isLinked: boolean): Listed[] =>
    readdirSync(join(top, prefix), { withFileTypes: true }).flatMap((entry): Listed[] => {
      const path = prefix + entry.name;
      if (entry.name.startsWith(".") || isJunk(path)) return [];
      const refusal = entry.isSymbolicLink() ? linkRefusal(top, path, isLinked) : undefined;
      if (refusal) return [{ path, refusal }];
      const target = entry.isSymbolicLink() ? statSync(join(top, path)) : entry;
      if (target.isDirectory()) return under(`${path}/`, isLinked || entry.isSymbolicLink());
      return target.isFile() ? [{ path }] : [];
    });
  return under("", false).sort((a, b) => compareBytes(a.path, b.path));
}

/** The files under a folder that may be read. */
export function listFolder(folder: string): string[] {
  return listEntries(folder).flatMap(({ path, refusal }) => (refusal ? [] : [path]));
}

function readBytes(path: string): Uint8Array {
  // Twice the limit, since UTF-16 takes twice the room.
  if (statSync(path).size > 2 * LIMITS.scenarioBytes) throw new InputError(`${path}: ${TOO_MANY_BYTES}`);
  return readFileSync(path);
}

export function readText(path: string): string {
  return decodeFile(readBytes(path), path);
}

/** Reads the text files among these paths of a folder, and stops at the limits. */
export function readFolder(folder: string, paths: readonly string[] = listFolder(folder)): Files {
  const files = new Map<string, string>();
  let size = 0;
  for (const path of paths) {
    try {
      files.set(path, decodeFile(readBytes(join(folder, path)), path));
    } catch (error) {
      if (isSource(path)) throw error;
    }
    size += files.get(path)?.length ?? 0;
    if (files.size > LIMITS.scenarioFiles) throw new InputError(`${folder}: ${TOO_MANY_FILES}`);
    if (size > LIMITS.scenarioBytes) throw new InputError(`${folder}: ${TOO_MANY_BYTES}`);
  }
  return files;
}
