import fc from "fast-check";
import { expect, test } from "vitest";
import { decodeBase64, encodeBase64 } from "./base64.ts";

test("bytes survive the round trip, line breaks or not", () => {
  fc.assert(
    fc.property(fc.uint8Array(), (bytes) => {
      expect(decodeBase64(encodeBase64(bytes).replace(/.../g, "$&\r\n"))).toEqual({ bytes });
    }),
    { seed: 1 },
  );
});

test.each([
  ["QUJDQQ", 4],
  ["QQ=", 3],
  ["Q===", 1],
  ["QQ==QQ==", 4],
  ["QU JD", 2],
])("refuses %j at Go's offset", (text, offset) => {
  expect(decodeBase64(text)).toEqual({ error: `illegal base64 data at input byte ${offset}` });
});
