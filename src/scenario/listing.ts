import { compareBytes } from "../kube/order.ts";
import type { Files } from "../kube/source.ts";
import { baseName, folderOf } from "./paths.ts";
import { addTo, foldersUpFrom } from "./places.ts";

/** The paths of a set of files, indexed. Every list is in byte order. */
export class Listing {
  readonly paths: readonly string[];
  private readonly files: ReadonlySet<string>;
  private readonly below = new Map<string, string[]>();
  private readonly byName = new Map<string, string[]>();
  private readonly byLowerCase = new Map<string, string[]>();

  constructor(paths: Iterable<string>) {
    this.files = new Set(paths);
    this.paths = [...this.files].sort(compareBytes);
    for (const path of this.paths) {
      addTo(this.byName, baseName(path), path);
      addTo(this.byLowerCase, `${folderOf(path)}/${baseName(path).toLowerCase()}`, path);
      for (const folder of foldersUpFrom(path)) {
        if (!this.below.has(folder)) addTo(this.byName, baseName(folder), folder);
        addTo(this.below, folder, path);
      }
    }
  }

  isOf(files: Files): boolean {
    return files.size === this.files.size && this.paths.every((path) => files.has(path));
  }

  /** The files at or under a place. */
  within(place: string): readonly string[] {
    return this.files.has(place) ? [place] : (this.below.get(place) ?? []);
  }

  /** The files and folders of this name, wherever they are. */
  called(name: string): readonly string[] {
    return this.byName.get(name) ?? [];
  }

  /** The YAML or JSON files of a folder with this name, in any case. */
  dataFiles(folder: string, stem: string): string[] {
    const prefix = `${folder}/${stem.toLowerCase()}`;
    return [".yaml", ".yml", ".json"].flatMap((extension) => this.byLowerCase.get(prefix + extension) ?? []);
  }
}

let last: { readonly files: Files; readonly listing: Listing } | undefined;

/** Typing changes no path, so the last listing mostly serves again. */
export function listingOf(files: Files): Listing {
  if (last?.files !== files)
    last = { files, listing: last?.listing.isOf(files) ? last.listing : new Listing(files.keys()) };
  return last.listing;
}
