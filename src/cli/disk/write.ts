import { lstatSync, mkdirSync, readdirSync, realpathSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type Files, InputError } from "../../kube/source.ts";
import { foldersAbove, safePath } from "../../scenario/paths.ts";
import { isInside } from "./read.ts";

/** Writes files under a folder. Every path is checked before any is written. */
export function writeInto(folder: string, files: Files): void {
  const top = realpathSync(folder);
  const targets = [...files].map(([name, text]) => {
    const path = safePath(name);
    for (const part of [path, ...foldersAbove(path)]) {
      const isLink = lstatSync(join(top, part), { throwIfNoEntry: false })?.isSymbolicLink();
      if (isLink && !isInside(top, realpathSync(join(top, part))))
        throw new InputError(`${part} is a link that leads out of ${folder}`);
    }
    return { path: join(top, path), text };
  });
  for (const { path, text } of targets) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  }
}

export function writeIntoEmpty(folder: string, files: Files): void {
  mkdirSync(folder, { recursive: true });
  if (readdirSync(folder).length > 0)
    throw new InputError(`${folder} is not empty. Name a new or empty folder, so that nothing is overwritten`);
  writeInto(folder, files);
}
