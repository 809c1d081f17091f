import { closeSync, openSync, readdirSync, readFileSync, readSync, realpathSync, statSync } from "node:fs";
import { isAbsolute, join, relative, sep } from "node:path";
import { LIMITS } from "../../kube/limits.ts";
import { compareBytes } from "../../kube/order.ts";
import { type Files, InputError } from "../../kube/source.ts";
import { decodeFile } from "../../scenario/decode.ts";
import { isJunk } from "../../scenario/paths.ts";
import { TOO_MANY_BYTES, TOO_MANY_FILES } from "../../scenario/size.ts";

/** Files with these endings are meant to be text, so a binary one is reported and not passed over. */
const SOURCE = /\.(ya?ml|json|cue|hcl|gotmpl|tmpl|tpl|txtar)$/i;

export function isInside(realFolder: string, realPath: string): boolean {
  const path = relative(realFolder, realPath);
  return path.split(sep)[0] !== ".." && !isAbsolute(path);
}

/** The files under a folder, less dot-names, tools' leftovers and links that lead out of it. */
export function listFolder(folder: string): string[] {
  const top = realpathSync(folder);
  const isLinkedFile = (path: string): boolean =>
    statSync(path, { throwIfNoEntry: false })?.isFile() === true && isInside(top, realpathSync(path));
  const under = (prefix: string): string[] =>
    readdirSync(join(top, prefix), { withFileTypes: true }).flatMap((entry) => {
      const path = prefix + entry.name;
      if (entry.name.startsWith(".") || isJunk(path)) return [];
      if (entry.isDirectory()) return under(`${path}/`);
      return entry.isFile() || (entry.isSymbolicLink() && isLinkedFile(join(top, path))) ? [path] : [];
    });
  return under("").sort(compareBytes);
}

export function readBytes(path: string): Uint8Array {
  // Twice the limit, since UTF-16 takes twice the room.
  if (statSync(path).size > 2 * LIMITS.scenarioBytes) throw new InputError(`${path}: ${TOO_MANY_BYTES}`);
  return readFileSync(path);
}

export function readText(path: string): string {
  return decodeFile(readBytes(path), path);
}

function startsAsBinary(path: string): boolean {
  const descriptor = openSync(path, "r");
  const head = Buffer.alloc(1024);
  const length = readSync(descriptor, head);
  closeSync(descriptor);
  return head.subarray(0, length).includes(0) && !/^(fffe|feff)/.test(head.toString("hex", 0, 2));
}

/** Reads the text files among these paths of a folder, and stops at the limits. */
export function readFolder(folder: string, paths: readonly string[] = listFolder(folder)): Files {
  const files = new Map<string, string>();
  let size = 0;
  for (const path of paths) {
    const full = join(folder, path);
    if (!SOURCE.test(path) && startsAsBinary(full)) continue;
    try {
      files.set(path, decodeFile(readBytes(full), path));
    } catch (error) {
      if (SOURCE.test(path)) throw error;
    }
    size += files.get(path)?.length ?? 0;
    if (files.size > LIMITS.scenarioFiles) throw new InputError(`${folder}: ${TOO_MANY_FILES}`);
    if (size > LIMITS.scenarioBytes) throw new InputError(`${folder}: ${TOO_MANY_BYTES}`);
  }
  return files;
}
