import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { stringify } from "yaml";
import { parseYaml, parseYamlStream, readObjects, readYaml } from "./read.ts";

function failure(text) {
  try {
    parseYamlStream(text, "f.yaml");
  } catch (error) {
    return `${error.range.line}: ${error.message}`;
  }
}

describe("scalars mean what they mean to Kubernetes", () => {
  it.each([
    ["yes", true],
    ["n", false],
    ["Off", false],
    ["yEs", "yEs"],
    ["~", null],
    ["", null],
    ["0755", 493],
    ["0o755", 493],
    ["098", 98],
    ["-0x1F", -31],
    ["0b11", 3],
    ["1_000", 1000],
    ["1e3", 1000],
    [".5", 0.5],
    ["-0", 0],
    ["e3", "e3"],
    [".", "."],
    ["0x_", "0x_"],
    ["123e4567", "123e4567"],
    ["0xffffffffffffffffff", "0xffffffffffffffffff"],
    ["2024-01-01", "2024-01-01"],
    ["12:30", "12:30"],
    ["'yes'", "yes"],
    ["!!str 12", "12"],
    ["!!int '12'", 12],
    ["!!binary aGk=", "hi"],
    ["!Ref 12", "12"],
    ["!!set {a, b}", { a: null, b: null }],
    ["[a: b]", [{ a: "b" }]],
    ['"a"#note', "a"],
  ])("%s", (text, value) => expect(parseYaml(`k: ${text}`)).toEqual({ k: value }));
});

it("turns keys into strings, and lets the last of two win", () => {
  expect(parseYaml("on: 1\n0x10: 2\n1.50: 3\n1e7: 4\na: 1\na: 2")).toEqual({
    true: 1,
    16: 2,
    1.5: 3,
    "1e+07": 4,
    a: 2,
  });
});

it("keeps __proto__ as a key", () => {
  expect(Object.keys(parseYaml("__proto__: {a: 1}"))).toEqual(["__proto__"]);
});

it("lets a merge overwrite earlier keys, and the first of several merges win", () => {
  const text = "a: &a {x: 1}\nb: &b {x: 3, z: 3}\nc: {x: 2, <<: *a}\nd: {<<: *a, x: 2}\ne: {<<: [*a, *b]}";
  expect(parseYaml(text)).toMatchObject({ c: { x: 1 }, d: { x: 2 }, e: { x: 1, z: 3 } });
});

it("accepts later lines of a quoted string or flow collection that are not indented", () => {
  const text = "a:\n  b: \"one\ntwo\n\nthree\"\n  c: [1, # it's\n2, 'x\n y', {k: v}\n]\n  d: 1\n";
  expect(parseYaml(text)).toEqual({ a: { b: "one two\nthree", c: [1, 2, "x y", { k: "v" }], d: 1 } });
});

it("reads streams with a BOM, CRLF, directives, empty documents and JSON", () => {
  const text = '\uFEFF%YAML 1.1\r\n---\r\na: |\r\n  x\r\n--- # none\r\n---\r\n{"b": "\\/"}\r\n...\r\n--- {c: 1}';
  expect(parseYamlStream(text)).toEqual([{ a: "x\n" }, { b: "/" }, { c: 1 }]);
  expect(parseYamlStream('{"a": "}{"}\n{"b": 2}{"c": 3}')).toEqual([{ a: "}{" }, { b: 2 }, { c: 3 }]);
});

it.each([
  ["a: 1\n---\nb: .inf", /^3: JSON has no number/],
  ["a:\n\tb: 1", /^2: a tab/],
  ['a: 1\nb: "x\nc: 2', /^2: the " that opens here is never closed/],
  ["a: 1\nb: [x,\nc: 2", /^2: the \[ that opens here is never closed/],
  ["a: b: c", /^1: a key cannot start here/],
  ["a: 1\nb\nc: 2", /^2: expected "key: value"/],
  ["~: 1", /null/],
  ["a: {{ b }}", /a key must be a string/],
  ['a: "\\/"', /unknown escape/],
  ["a: *b", /unknown anchor 'b'/],
  ["a: &a [*a]", /contains itself/],
  ["a: \x1b", /control characters/],
])("refuses %j", (text, message) => expect(failure(text)).toMatch(message));

describe("limits", () => {
  const nested = (levels) => "[".repeat(levels) + "]".repeat(levels);

  it("allows 200 levels and no more, in YAML, JSON and through aliases", () => {
    expect(failure(nested(200))).toBeUndefined();
    expect(failure(`{"a": ${nested(199)}}`)).toBeUndefined();
    for (const text of [nested(201), `{"a": ${nested(200)}}`, nested(1e6), `- &a ${nested(199)}\n- [*a]`]) {
      expect(failure(text)).toMatch(/limit of 200 levels/);
    }
  });

  it("allows many aliases, but not an explosion", () => {
    expect(parseYaml(`- &a x\n${"- *a\n".repeat(1000)}`)).toHaveLength(1001);
    const levels = Array.from({ length: 12 }, (_, i) => `- &a${i + 1} [${`*a${i},`.repeat(9)}]`);
    expect(failure(["- &a0 lol", ...levels].join("\n"))).toMatch(/aliases expand past the limit of 16 MB/);
  });
});

describe("positions", () => {
  it("finds a field, an item, a merged field and the nearest ancestor", () => {
    const [, document] = readObjects("f", "x: 1\n---\n# note\nbase: &b\n  k: v\nlist:\n  - a\n  - <<: *b\n");
    expect(document.locate([])).toMatchObject({ file: "f", line: 4, endLine: 8 });
    expect(document.locate(["base", "k"])).toEqual({ file: "f", line: 5, column: 3, endLine: 5, endColumn: 7 });
    expect(document.locate(["list", 0])).toMatchObject({ line: 7, column: 5 });
    expect(document.locate(["list", 1, "k"]).line).toBe(5);
    expect(document.locate(["list", 9, "z"]).line).toBe(6);
  });

  it("follows a character through every style of string", () => {
    const line = fc.array(fc.constantFrom("word", " ", "  ", "'", '"', "\\", "é", "😀", "#", ": ", "\t"), {
      maxLength: 20,
    });
    const text = fc.array(line, { maxLength: 4 }).map((lines) => lines.map((parts) => parts.join("")).join("\n"));
    const style = fc.constantFrom("PLAIN", "QUOTE_SINGLE", "QUOTE_DOUBLE", "BLOCK_LITERAL", "BLOCK_FOLDED");
    const property = fc.property(text, text, style, (before, after, defaultStringType) => {
      const source = stringify(
        { a: { b: `${before}X${after}` } },
        { defaultStringType, defaultKeyType: "PLAIN", lineWidth: 30 },
      );
      const [document] = readYaml("f", source);
      const lines = document.value.a.b.split("X")[0].split("\n");
      const found = document.locateInString(["a", "b"], lines.length, lines.at(-1).length + 1);
      expect(source.split("\n")[found.line - 1][found.column - 1]).toBe("X");
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});

it("keeps the values of unchanged documents, also across an error, and forgets old ones", () => {
  const cache = new Map();
  const before = readYaml("f", "a: 1\n---\nb: 1\n", cache);
  expect(() => readYaml("f", "a: [\n---\nb: 1\n", cache)).toThrow();
  const after = readYaml("f", "a:\n  - 2\n---\nb: 1\n", cache);
  expect(after[1].value).toBe(before[1].value);
  expect(after[1].locate(["b"]).line).toBe(4);
  expect(cache.size).toBe(2);
});

it("reads text that is long in each of the ways that could overflow a regular expression", () => {
  const size = 12_000_000;
  expect(readYaml("f", `${" ".repeat(size)}\na: "%"`)[0].locate([]).line).toBe(2);
  expect(parseYaml(`{"a": "${"a".repeat(size)}", "b": "}{"}`).b).toBe("}{");
  expect(parseYaml(`a: x\n${" x\n".repeat(100_000)}`).a).toHaveLength(200_001);
});
