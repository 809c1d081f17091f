import { statSync } from "node:fs";
import { basename } from "node:path";
import { type Files, InputError } from "../kube/source.ts";
import type { Overrides } from "../scenario/scenario.ts";
import { decodeLink, isLink } from "../scenario/sharing/link.ts";
import { readBytes, readFolder } from "./disk/read.ts";
import { noteForeignSource } from "./kcl-consent.ts";
import { tell } from "./terminal/output.ts";

export interface Source {
  readonly files: Files;
  /** What a link pins. */
  readonly pinned: Overrides;
  /** A folder is the user's own. A link or an archive is a stranger's, and never chooses an address. */
  readonly isFolder: boolean;
}

function statOf(path: string): ReturnType<typeof statSync> {
  try {
    return statSync(path);
  } catch {
    // A link is too long for a path, which is another error than a missing file.
    return undefined;
  }
}

/** Reads a command's SOURCE: a folder, a txtar or other archive, or a share link. */
export async function readSource(source: string): Promise<Source> {
  const stats = statOf(source);
  if (stats?.isDirectory()) return { files: readFolder(source), pinned: {}, isFolder: true };
  noteForeignSource();
  if (stats) {
    const { importFiles } = await import("../scenario/imports/import.ts");
    const { files, notes, link } = await importFiles([{ path: basename(source), bytes: readBytes(source) }]);
    for (const note of notes) tell(note);
    return { files, pinned: link ? { world: link.world, crossplane: link.crossplane } : {}, isFolder: false };
  }
  if (!isLink(source)) throw new InputError(`${source}: there is no such folder or file, and it is not a share link`);
  const { files, world, crossplane } = await decodeLink(source);
  return { files, pinned: { world, crossplane }, isFolder: false };
}
