import { expect, it } from "vitest";
import { decodeFile } from "./decode.ts";

const TEXT = "name: café “€”\r\n";

it.each([
  ["UTF-8", Buffer.from(TEXT)],
  ["UTF-8 with a BOM", Buffer.from(`\uFEFF${TEXT}`)],
  ["UTF-16 from PowerShell", Buffer.from(`\uFEFF${TEXT}`, "utf16le")],
  ["UTF-16 without a BOM", Buffer.from(TEXT, "utf16le")],
  ["big-endian UTF-16", Buffer.from(`\uFEFF${TEXT}`, "utf16le").swap16()],
  ["Windows-1252", Buffer.from("name: caf\xe9 \x93\x80\x94\r\n", "latin1")],
])("reads %s", (_, bytes) => expect(decodeFile(bytes)).toBe(TEXT));

it("refuses binary data, and does not guess at other code pages", () => {
  expect(() => decodeFile(Buffer.from("\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "latin1"), "a.png")).toThrow("binary file");
  expect(() => decodeFile(Buffer.from("a: \xef\xf0\xe8\xe2\xe5\xf2", "latin1"))).toThrow("save it as UTF-8");
});
