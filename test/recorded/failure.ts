import { expect } from "vitest";

const oneLine = (text) => text.replaceAll(/\s+/g, " ").trim();

/** Compares a failure with upstream's standard error, less the command's name, its indenting and the engine's exit status. */
export function expectSameFailure(failure, recorded) {
  const wanted = oneLine(recorded)
    .replace(/^crossplane: error: /, "")
    .replace(/ : exit status 1$/, "");
  expect(oneLine(failure ?? "no failure")).toBe(wanted);
}
