import type { JsonObject, Path } from "./json.ts";

/** Relative paths, with `/` between folders, and the text of each file. */
export type Files = ReadonlyMap<string, string>;

/** A place in one of the user's files. Lines and columns count from 1, and the end column is exclusive. */
export interface SourceRange {
  readonly file: string;
  readonly line: number;
  readonly column?: number;
  readonly endLine?: number;
  readonly endColumn?: number;
}

/** Whether a place starts on one of a range's lines. */
export function isOnLinesOf(place: SourceRange | undefined, range: SourceRange | undefined): boolean {
  if (!place || place.file !== range?.file) return false;
  return range.line <= place.line && place.line <= (range.endLine ?? range.line);
}

/** Finds parts of a value in the file it was read from. */
export interface Locator {
  /** The field or item at this path, from its key to the end of its value; or its nearest ancestor that exists. */
  locate(path: Path): SourceRange;
  /** A line and column within the string at this path, followed through block scalars and quotes. */
  locateInString(path: Path, line: number, column?: number): SourceRange;
}

/** A locator whose paths start at a part of the value. */
export function locatorWithin(outer: Locator, prefix: Path): Locator {
  return {
    locate: (path) => outer.locate([...prefix, ...path]),
    locateInString: (path, line, column) => outer.locateInString([...prefix, ...path], line, column),
  };
}

export interface SourceDocument extends Locator {
  readonly file: string;
  readonly object: JsonObject;
}

/** Replaces the text from `start` up to `end`, which are UTF-16 offsets. A file that does not exist counts as empty. */
export interface TextEdit {
  readonly file: string;
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/** Input that cannot be used. The message is the cause alone; whoever shows it puts the place in front. */
export class InputError extends Error {
  readonly range: SourceRange | undefined;

  constructor(message: string, range?: SourceRange) {
    super(message);
    this.range = range;
  }
}
