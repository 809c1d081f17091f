import { expect, test } from "vitest";
import { successorOf } from "./succession.ts";

const example = (xr, name) => ({ id: `${xr}#${name}`, xr, name, kind: "App" });
const [open, sibling, other] = [example("a.yaml", "a"), example("a.yaml", "b"), example("c.yaml", "c")];

test.each([
  ["nothing changed", [other, open, sibling], "a.yaml", open],
  ["its XR was renamed", [sibling, example("a.yaml", "ab"), other], "a.yaml", example("a.yaml", "ab")],
  ["its file does not parse", [other], "a.yaml", open],
  ["its file was moved", [other, example("z.yaml", "b"), example("z.yaml", "a")], "z.yaml", example("z.yaml", "a")],
  ["its file was deleted", [other], "c.yaml", undefined],
])("the open example after %s", (_, now, file, expected) => {
  expect(successorOf(open, [open, sibling, other], now, new Map([[file, ""]]))).toEqual(expected);
});
