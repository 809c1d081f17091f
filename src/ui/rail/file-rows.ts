import { compareBytes } from "../../kube/order.ts";

interface Folder {
  readonly folders: Map<string, Folder>;
  readonly files: string[];
}

/** One line of the tree. A folder's path ends in a slash. */
export interface FileRow {
  readonly path: string;
  readonly name: string;
  readonly depth: number;
  /** Absent for a file. */
  readonly open?: boolean;
  /** Its place among its siblings, from 1, and their number. */
  readonly position: number;
  readonly siblings: number;
}

export function treeOf(paths: Iterable<string>): Folder {
  const root: Folder = { folders: new Map(), files: [] };
  for (const path of [...paths].sort(compareBytes)) {
    const names = path.split("/");
    let folder = root;
    for (const name of names.slice(0, -1)) {
      const inner = folder.folders.get(name) ?? { folders: new Map(), files: [] };
      folder.folders.set(name, inner);
      folder = inner;
    }
    folder.files.push(names.at(-1) ?? "");
  }
  return root;
}

/** A folder that holds only a folder shares its line. */
function joined(name: string, folder: Folder): [string, Folder] {
  const [only] = folder.folders;
  return only && folder.folders.size === 1 && folder.files.length === 0
    ? joined(`${name}/${only[0]}`, only[1])
    : [name, folder];
}

/** Folders first, and the contents of those that are open. */
export function* rowsOf(folder: Folder, isOpen: (path: string) => boolean, prefix = "", depth = 0): Generator<FileRow> {
  const siblings = folder.folders.size + folder.files.length;
  let position = 0;
  for (const entry of folder.folders) {
    const [name, inner] = joined(...entry);
    const path = `${prefix}${name}/`;
    const open = isOpen(path);
    yield { path, name, depth, open, position: ++position, siblings };
    if (open) yield* rowsOf(inner, isOpen, path, depth + 1);
  }
  for (const name of folder.files) yield { path: prefix + name, name, depth, position: ++position, siblings };
}

/** These files, and every folder above them. */
export function withFolders(paths: Iterable<string>): Set<string> {
  const all = new Set<string>();
  for (const path of paths) {
    all.add(path);
    for (const { index } of path.matchAll(/\//g)) all.add(path.slice(0, index + 1));
  }
  return all;
}
