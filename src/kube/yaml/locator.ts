import type { Path } from "../json.ts";
import type { Locator, SourceRange } from "../source.ts";

/** A locator whose paths start inside `prefix`. */
export function within(locator: Locator, prefix: Path): Locator {
  return {
    locate: (path) => locator.locate([...prefix, ...path]),
    locateInString: (path, line, column) => locator.locateInString([...prefix, ...path], line, column),
  };
}

/** For a value that is not written anywhere: every part of it is at `range`. */
export function locatorAt(range: SourceRange): Locator {
  return { locate: () => range, locateInString: () => range };
}
