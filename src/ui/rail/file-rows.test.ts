import { expect, test } from "vitest";
import { rowsOf, treeOf, withFolders } from "./file-rows.ts";

const tree = treeOf([
  "README.md",
  "apis/net/xrd.yaml",
  "apis/net/composition.yaml",
  "ex/a.yaml",
  "ex/__proto__/b.yaml",
]);
const lines = (isOpen) => [...rowsOf(tree, isOpen)].map(({ depth, name }) => " ".repeat(depth) + name);

test("folders come first, and a lone folder shares its parent's line", () => {
  expect(lines(() => true)).toEqual([
    "apis/net",
    " composition.yaml",
    " xrd.yaml",
    "ex",
    " __proto__",
    "  b.yaml",
    " a.yaml",
    "README.md",
  ]);
});

test("the folders above a file can be opened for it", () => {
  const open = withFolders(["ex/a.yaml"]);
  expect(lines((path) => open.has(path))).toEqual(["apis/net", "ex", " __proto__", " a.yaml", "README.md"]);
});
