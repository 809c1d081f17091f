import { folderOf, inFolder, isWithin, joinPath } from "./paths.ts";
import { addTo } from "./places.ts";

const IMPORT = /(?:^|\\n|["'])[ \t]*import[ \t]+(\.*)([\w.$]+)/gm;

/**
 * The files of some modules that code imports, so that the thousands of a provider's schemas need not be carried
 * around. It goes by the text and may find too many. What may run is for the engine's parser to say.
 */
export class KclImports {
  /** It grows as it is followed, and starts with the files at the top of each module. */
  readonly found = new Set<string>();
  readonly #modules: readonly string[];
  /** By a package's folder, and by a file's path without its extension. */
  readonly #files = new Map<string, string[]>();

  constructor(modules: readonly string[], paths: Iterable<string>) {
    this.#modules = modules;
    for (const path of paths) {
      addTo(this.#files, folderOf(path), path);
      addTo(this.#files, path.replace(/\.k$/, ""), path);
    }
    for (const module of modules) this.#add(module);
  }

  /** `file` is where the code is, if it could be within one of the modules. */
  follow(code: string, file = ""): void {
    for (const [, dots = "", dotted = ""] of code.matchAll(IMPORT)) {
      const path = dotted.replaceAll("$", "").replaceAll(".", "/");
      this.#add(joinPath(folderOf(file), "../".repeat(Math.max(0, dots.length - 1)) + path));
      // From outside a module, the first part is the name that it goes by.
      for (const module of dots === "" ? this.#modules : [])
        for (const inner of [path, path.slice(path.indexOf("/") + 1)]) this.#add(inFolder(module, inner));
    }
  }

  #add(place: string | undefined): void {
    for (const path of (place !== undefined && this.#files.get(place)) || []) this.found.add(path);
  }
}

/** A dependency of up to this many files is taken whole. */
const FEW_FILES = 50;

/** The files that a program needs: all of its own and of small dependencies, and what it imports of large ones. */
export function neededKcl(
  own: { readonly inline: string; readonly folder?: string },
  dependencies: readonly string[],
  filesIn: (folder: string) => readonly string[],
  textOf: (path: string) => string,
): string[] {
  const large = dependencies.filter((folder) => folder !== own.folder && filesIn(folder).length > FEW_FILES);
  const whole = [own.folder ?? [], dependencies].flat().filter((folder) => !large.includes(folder));
  const imports = new KclImports(large, large.flatMap(filesIn));
  for (const folder of whole) {
    const nested = large.filter((other) => isWithin(other, folder));
    for (const path of filesIn(folder)) if (!nested.some((other) => isWithin(path, other))) imports.found.add(path);
  }
  if (large.length === 0) return [...imports.found];
  imports.follow(own.inline);
  for (const path of imports.found) imports.follow(textOf(path), path);
  return [...imports.found];
}
