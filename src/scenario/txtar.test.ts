import { expect, it } from "vitest";
import { filesOf } from "../../test/scenario-samples.ts";
import { filesFromTxtar, filesToTxtar, parseTxtar } from "./txtar.ts";

it("reads sections as Go does, with their lines", () => {
  expect(parseTxtar("note\n--  a b  --\none\n -- no --\n--  --\n-- c --\r\n-- d --\nend")).toEqual({
    comment: "note\n",
    sections: [
      { name: "a b", text: "one\n -- no --\n--  --\n", line: 3 },
      { name: "c", text: "", line: 7 },
      { name: "d", text: "end\n", line: 8 },
    ],
  });
});

it("escapes only the files that txtar cannot hold", () => {
  const files = filesOf({ plain: "a\n", nested: "-- x --\nb\n", open: "c" });
  expect(filesToTxtar(files)).toBe(
    "-- plain --\na\n-- nested (escaped) --\n>-- x --\n>b\n>\n-- open (escaped) --\n>c\n",
  );
});

it("reads an archive that Windows saved again", () => {
  const files = filesOf({ a: "one\n", b: "two" });
  expect(filesFromTxtar(`\uFEFF${filesToTxtar(files).replaceAll("\n", "\r\n")}`)).toEqual(files);
});

it.each([
  ["-- ../a --\n", /leaves its folder/],
  ["-- a\\..\\..\\b --\n", /leaves its folder/],
  ["-- /etc/a --\n", /absolute/],
  ["-- C:/a --\n", /absolute/],
  ["-- .git/config --\n", /\.git/],
  ["-- a --\n-- ./a --\n", /two files named "a"/],
  ["-- a --\n-- a/b --\n", /both a file and a folder/],
  ["-- a (escaped) --\nbare\n", /must start with ">"/],
  ["just text", /not a txtar archive/],
])("refuses %j", (archive, message) => expect(() => filesFromTxtar(archive)).toThrow(message));
