import { expect, test } from "vitest";
import { changesOfEdits } from "./changes.ts";
import { followDisk } from "./disk-merge.ts";

const files = (record) => new Map(Object.entries(record));

test("edits count in the old text, keep their order, and can create a file", () => {
  const edits = [
    { file: "a", start: 3, end: 3, text: "1" },
    { file: "a", start: 0, end: 1, text: "xx" },
    { file: "a", start: 3, end: 3, text: "2" },
    { file: "b", start: 0, end: 0, text: "new" },
  ];
  expect(changesOfEdits(files({ a: "abc" }), edits)).toEqual(files({ a: "xxbc12", b: "new" }));
});

test("a save on disk is merged, and a file whose edits overlap keeps its base", () => {
  const before = files({ disk: "0", page: "0", apart: "0\n1\n", both: "0", same: "0", gone: "0", goneButEdited: "0" });
  const mine = files({ disk: "0", page: "p", apart: "p\n1\n", both: "p", same: "s", gone: "0", goneButEdited: "p" });
  const after = files({ disk: "d", page: "0", apart: "0\nd\n", both: "d", same: "s", added: "d" });
  expect(followDisk(mine, before, after)).toEqual({
    files: files({ disk: "d", page: "p", apart: "p\nd\n", both: "p", same: "s", goneButEdited: "p", added: "d" }),
    base: new Map([...after, ["both", "0"], ["goneButEdited", "0"]]),
  });
});
