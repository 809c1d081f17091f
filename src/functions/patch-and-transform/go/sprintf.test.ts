import fc from "fast-check";
import { expect, test } from "vitest";
import { printValue } from "../../sdk/go-value.ts";
import { sprintf } from "./sprintf.ts";

test.each([
  ["%d %5d", [3, "a"], "%!d(float64=3) %!d(string=    a)"],
  ["%05d|%-4d|%+d|% d|%.3d", [-42n, 7n, 7n, 7n, 7n], "-0042|7   |+7| 7|007"],
  ["%#x %X %#o %O %#b", [255n, -255n, 8n, 8n, 5n], "0xff -FF 010 0o10 0b101"],
  ["%c %q %+q %#U", [233n, 39n, 233n, 233n], "é '\\'' '\\u00e9' U+00E9 'é'"],
  ["%.0f %.0f %.2f %08.3f", [2.5, 3.5, 1.005, -1.5], "2 4 1.00 -001.500"],
  ["%e %.3G %#g %x %b", [1234.5, 1e10, 1.5, 1.5, 1], "1.234500e+03 1E+10 1.50000 0x1.8p+00 4503599627370496p-52"],
  ["%f", [1e22], "10000000000000000000000.000000"],
  ["%v %+f %05v", [Infinity, Number.NaN, -Infinity], "+Inf +NaN  -Inf"],
  ["%.2s|%4s|%q|%#q|% #x", ["é😀c", "😀", "a\n", "a", "hi"], 'é😀|   😀|"a\\n"|`a`|0x68 0x69'],
  ["%t %s %v %T", [true, null, null, []], "true %!s(<nil>) <nil> []interface {}"],
  ["%s", [{ b: [1, null], a: "x" }], "map[a:x b:[%!s(float64=1) <nil>]]"],
  ["%#v", [{ a: [null, "x"] }], 'map[string]interface {}{"a":[]interface {}{interface {}(nil), "x"}}'],
  ["%[2]s-%[1]s-%s", ["a", "b"], "b-a-b"],
  ["%[3]s %[1]2s", ["a"], "%!s(BADINDEX) %!s(BADINDEX)"],
  ["%*d|%.*f", [-3n, 1n, 1n, 0.25], "1  |0.2"],
  ["%*s %.*s", [3, "a", -1n, "b"], "%!(BADWIDTH)a %!(BADPREC)b"],
  ["%s %s 100%", ["a"], "a %!s(MISSING) 100%!(NOVERB)"],
  ["%%", ["x", null], "%%!(EXTRA string=x, <nil>)"],
])("%s", (format, operands, text) => {
  expect(sprintf(format, operands)).toBe(text);
});

test("floats read back, and %v agrees with the SDK's", () => {
  fc.assert(
    fc.property(fc.double({ noNaN: true, noDefaultInfinity: true }), (value) => {
      for (const format of ["%g", "%.16e", "%.1100f"]) expect(Number(sprintf(format, [value]))).toBe(value);
      expect(sprintf("%v", [value])).toBe(printValue(value));
    }),
    { seed: 1 },
  );
});
