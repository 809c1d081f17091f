import { folderOf, foldersAbove } from "./paths.ts";

/** The folders that hold a path, nearest first, ending with the top. */
export function foldersUpFrom(path: string): string[] {
  return [...foldersAbove(path), ""];
}

/** How many folders two paths have in common. */
export function sharedFolders(a: string, b: string): number {
  const above = new Set(foldersAbove(b));
  return foldersAbove(a).filter((folder) => above.has(folder)).length;
}

/** Those that score highest. */
export function best<T>(items: readonly T[], score: (item: T) => number | boolean): T[] {
  const scores = items.map((item) => Number(score(item)));
  const highest = scores.reduce((a, b) => Math.max(a, b), Number.NEGATIVE_INFINITY);
  return items.filter((_, index) => scores[index] === highest);
}

export function addTo<K, V>(lists: Map<K, V[]>, key: K, value: V): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}

/** Things in files, by a key such as their kind. Finding the nearest costs no more as the repository grows. */
export class ByPlace<T extends { readonly file: string }> {
  private readonly keys = new Map<string, Map<string, T[]>>();

  add(key: string, item: T): void {
    const folders = this.keys.get(key) ?? new Map<string, T[]>();
    this.keys.set(key, folders);
    for (const folder of foldersUpFrom(item.file)) addTo(folders, folder, item);
  }

  has(key: string): boolean {
    return this.keys.has(key);
  }

  /** Those of the first key. */
  first(): readonly T[] {
    return this.keys.values().next().value?.get("") ?? [];
  }

  values(): T[] {
    return [...this.keys.keys()].flatMap((key) => this.all(key));
  }

  all(key: string): readonly T[] {
    return this.keys.get(key)?.get("") ?? [];
  }

  /** Those that share the most folders with a file. One in the last shared folder itself beats one below it. */
  nearest(key: string, file: string, accepts: (item: T) => boolean = () => true): T[] {
    const folders = this.keys.get(key);
    for (const folder of folders ? foldersUpFrom(file) : []) {
      const found = folders?.get(folder)?.filter(accepts) ?? [];
      if (found.length > 0) return best(found, (item) => folderOf(item.file) === folder);
    }
    return [];
  }
}
