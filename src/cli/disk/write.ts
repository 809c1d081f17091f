import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { type Files, InputError } from "../../kube/source.ts";
import { foldersAbove, safePath } from "../../scenario/paths.ts";
import { isInside } from "./read.ts";

/** Where a path of a folder is on disk, with links followed. Throws an InputError for one that leads out of it. */
export function placeInside(folder: string, name: string): string {
  const top = fs.realpathSync(folder);
  const path = safePath(name);
  for (const part of [...foldersAbove(path).reverse(), path]) {
    const isLink = fs.lstatSync(join(top, part), { throwIfNoEntry: false })?.isSymbolicLink();
    if (isLink && !isInside(top, fs.realpathSync(join(top, part))))
      throw new InputError(`${part} is a link that leads out of ${folder}`);
  }
  return fs.existsSync(join(top, path)) ? fs.realpathSync(join(top, path)) : join(top, path);
}

/** Writes the text that is to replace a file, with that file's permissions. */
function stage(path: string, temporary: string, text: string): void {
  const mode = fs.statSync(path, { throwIfNoEntry: false })?.mode;
  // A rename would replace a read-only file without asking.
  if (mode !== undefined) fs.accessSync(path, fs.constants.W_OK);
  fs.mkdirSync(dirname(path), { recursive: true });
  fs.writeFileSync(temporary, text, { flag: "wx", mode, flush: true });
  if (mode !== undefined) fs.chmodSync(temporary, mode);
}

/**
 * Writes files under a folder. Each is written in full beside its place before any is replaced, so a full disk changes
 * nothing. The write-file-atomic package would not do: it takes a short write for a whole one.
 */
export function writeInto(folder: string, files: Files): void {
  const targets = [...files].map(([name, text]) => {
    const path = placeInside(folder, name);
    return { name, path, text, temporary: join(dirname(path), `.fixpoint-${randomUUID()}`) };
  });
  try {
    for (const { name, path, temporary, text } of targets) {
      try {
        stage(path, temporary, text);
      } catch (error) {
        const cause = error instanceof Error ? error.message.replace(/^\w+: |, \w+(?: '.*)?$/g, "") : error;
        throw new InputError(`${join(folder, name)} could not be written, and is unchanged: ${cause}`);
      }
    }
    for (const { path, temporary } of targets) fs.renameSync(temporary, path);
  } finally {
    for (const { temporary } of targets) if (fs.existsSync(temporary)) fs.rmSync(temporary);
  }
}

export function writeIntoEmpty(folder: string, files: Files): void {
  fs.mkdirSync(folder, { recursive: true });
  if (fs.readdirSync(folder).length > 0)
    throw new InputError(`${folder} is not empty. Name a new or empty folder, so that nothing is overwritten`);
  writeInto(folder, files);
}
