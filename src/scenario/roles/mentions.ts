import type { Folder } from "../folder.ts";

/** The text of an example's files. What a run can compose or look up is named somewhere in it. */
export class Mentions {
  private readonly folder: Folder;
  private readonly paths = new Set<string>();
  private readonly texts: string[] = [];
  /** The words that could be kinds. */
  readonly words = new Set<string>();

  constructor(folder: Folder) {
    this.folder = folder;
  }

  get size(): number {
    return this.paths.size;
  }

  add(paths: Iterable<string>): void {
    for (const path of paths) {
      if (this.paths.has(path)) continue;
      this.paths.add(path);
      this.texts.push(this.folder.files.get(path) ?? "");
      for (const word of this.folder.words(path)) this.words.add(word);
    }
  }

  has(text: string): boolean {
    return this.texts.some((each) => each.includes(text));
  }

  matches(pattern: RegExp): boolean {
    return this.texts.some((each) => pattern.test(each));
  }

  all(pattern: RegExp): string[] {
    return this.texts.flatMap((each) => each.match(pattern) ?? []);
  }
}
