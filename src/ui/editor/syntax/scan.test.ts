import fc from "fast-check";
import { expect, test } from "vitest";
import { scanLine } from "./scan.ts";

function tokens(mode, text) {
  let state = { modes: [mode] };
  return text.split("\n").flatMap((line) => {
    const scanned = scanLine(line, state);
    state = scanned.state;
    return scanned.spans.map(
      ({ start, token }, i) => `${token} ${line.slice(start, scanned.spans[i + 1]?.start).trim()}`,
    );
  });
}

test.each([
  ["yaml", "- name: a b # why", ["key name", "string a b", "comment # why"]],
  ["yaml", "url: http://a#b\nn: 3", ["string http://a#b", "number 3"]],
  ["yaml", "a: {b: true, c: [x]}\nd: e", ["key b", "number true", "string x", "key d"]],
  ["yaml", 'a: "x-{{ $b | quote }}"', ["keyword {{", "variable $b", "function quote"]],
  [
    "yaml",
    "hcl: |\n  -- a.hcl --\n  resource x {\n\n  body = req.a\nnext: 1",
    ["keyword resource", "variable req", "key next"],
  ],
  ["yaml", "template: |\n  {{- if .a }}\n  kind: A", ["keyword if", "key kind"]],
  ["yaml", "- script: |\n    a: b\n  next: 1", ["string a: b", "key next"]],
  [
    "cue",
    '#Spec: {a?: int & >1, b: "x\\(len(c))y"} // z',
    ["type #Spec", "key a", "function len", 'string y"', "comment // z"],
  ],
  ["cue", 'a: """\n  b: 1\n  """\nc: "open\nd: 1', ["string b: 1", "key c", "key d"]],
  ["hcl", "a = <<-EOT\n  b = 1\n  EOT\nc = 2", ["string b = 1", "key c"]],
  ["json", '{"a": [1, "b"]}', ['key "a"', "number 1", 'string "b"']],
])("%s: %j", (mode, text, expected) => {
  expect(tokens(mode, text)).toEqual(expect.arrayContaining(expected));
});

test("any text is scanned to its end, with spans in order", () => {
  const piece = fc.constantFrom(
    "{{",
    "}}",
    '"',
    "'",
    ": ",
    "- ",
    "|",
    "\\(",
    "${",
    "}",
    "[",
    "#",
    "a",
    " ",
    "\u2028",
    "/*",
  );
  fc.assert(
    fc.property(fc.constantFrom("yaml", "cue", "hcl", "json"), fc.array(piece, { maxLength: 40 }), (mode, pieces) => {
      const starts = scanLine(pieces.join(""), { modes: [mode] }).spans.map(({ start }) => start);
      expect(starts).toEqual([...new Set(starts)].sort((a, b) => a - b));
    }),
    { seed: 1, numRuns: 500 },
  );
});
