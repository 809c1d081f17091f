import { expect } from "vitest";

const oneLine = (text) => text.replaceAll(/\s+/g, " ").trim();

/** Upstream's standard error, less the command's name, its indenting and the engine's exit status. */
export const causeIn = (recorded) =>
  oneLine(recorded)
    .replace(/^crossplane: error: /, "")
    .replace(/ : exit status 1$/, "");

export function expectSameFailure(failure, recorded) {
  expect(oneLine(failure ?? "no failure")).toBe(causeIn(recorded));
}
