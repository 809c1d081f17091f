import { expect, test } from "vitest";
import { printYaml } from "./print-yaml.ts";

const WORDS = "lorem ipsum dolor sit amet ".repeat(4).trim();

// The expected texts are what sigs.k8s.io/yaml v1.6.0 prints.
test.each([
  [
    "keys are in natural order",
    { "9": 5, "10": 6, b: 1, a10: 2, a9: 3, B: 4, _: 7 },
    '_: 7\n"9": 5\n"10": 6\nB: 4\na9: 3\na10: 2\nb: 1\n',
  ],
  [
    "strings that read as another type are quoted",
    ["yes", "1e3", "0x1F", "2024-01-01", "1:30", "", "~", "1.2.3", "2024-02-30"],
    '- "yes"\n- "1e3"\n- "0x1F"\n- "2024-01-01"\n- "1:30"\n- ""\n- "~"\n- 1.2.3\n- 2024-02-30\n',
  ],
  [
    "indicators and unprintable characters",
    ["a: b", "#x", "- x", "it's", " x", "@x", "a\tb", "😀"],
    "- 'a: b'\n- '#x'\n- '- x'\n- it's\n- ' x'\n- '@x'\n- \"a\\tb\"\n- \"\\U0001F600\"\n",
  ],
  ["numbers", [1234567, 1234567.5, 0.00001, 1e21, -0.5], "- 1234567\n- 1.2345675e+06\n- 1e-05\n- 1e+21\n- -0.5\n"],
  [
    "block scalars",
    { a: "x\ny\n", b: "x\ny", c: " x\n\n", d: "x \ny" },
    'a: |\n  x\n  y\nb: |-\n  x\n  y\nc: |2+\n   x\n\nd: "x \\ny"\n',
  ],
  [
    "long lines fold past column 80",
    { plain: WORDS, single: `* ${WORDS}`, double: `\t${WORDS}` },
    "double: \"\\tlorem ipsum dolor sit amet lorem ipsum dolor sit amet lorem ipsum dolor\n  sit amet lorem ipsum dolor sit amet\"\nplain: lorem ipsum dolor sit amet lorem ipsum dolor sit amet lorem ipsum dolor sit\n  amet lorem ipsum dolor sit amet\nsingle: '* lorem ipsum dolor sit amet lorem ipsum dolor sit amet lorem ipsum dolor\n  sit amet lorem ipsum dolor sit amet'\n",
  ],
  [
    "lists are not indented",
    { a: [{ b: [1, [2, 3]], c: {} }, []], d: null },
    "a:\n- b:\n  - 1\n  - - 2\n    - 3\n  c: {}\n- []\nd: null\n",
  ],
  [
    "a very long key",
    { ["k".repeat(129)]: [1] },
    "? kkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk\n: - 1\n",
  ],
])("%s", (_, value, text) => {
  expect(printYaml(value)).toBe(text);
});
