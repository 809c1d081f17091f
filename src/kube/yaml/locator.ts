import type { Locator, SourceRange } from "../source.ts";

/** For a value that is not written anywhere: every part of it is at `range`. */
export function locatorAt(range: SourceRange): Locator {
  return { locate: () => range, locateInString: () => range };
}
