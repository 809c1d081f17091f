import { expect, it } from "vitest";
import { decodeFile } from "./decode.ts";

const TEXT = "name: café “€” Łódź\r\n";

it.each([
  ["UTF-8", Buffer.from(TEXT)],
  ["UTF-8 with a BOM", Buffer.from(`\uFEFF${TEXT}`)],
  ["UTF-16 from PowerShell", Buffer.from(`\uFEFF${TEXT}`, "utf16le")],
  ["big-endian UTF-16", Buffer.from(`\uFEFF${TEXT}`, "utf16le").swap16()],
])("reads %s", (_, bytes) => expect(decodeFile(bytes)).toBe(TEXT));

it.each([
  ["a picture", Buffer.from("\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "latin1")],
  ["Windows-1250", Buffer.from("city: \xa3\xf3d\x9f", "latin1")],
  ["Windows-1252", Buffer.from("name: caf\xe9\n", "latin1")],
  ["UTF-16 without a BOM", Buffer.from("a: 1\n", "utf16le")],
])("does not guess at %s", (_, bytes) => {
  expect(() => decodeFile(bytes, "xr.yaml")).toThrow(
    expect.objectContaining({
      message: expect.stringContaining("save it as UTF-8"),
      range: { file: "xr.yaml", line: 1 },
    }),
  );
});
