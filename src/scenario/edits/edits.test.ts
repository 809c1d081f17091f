import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { stringify } from "yaml";
import { BASIC, composition, FUZZ, filesOf } from "../../../test/scenario-samples.ts";
import { valueAt } from "../../kube/json.ts";
import { applyEdits } from "../../kube/text.ts";
import { parseYaml } from "../../kube/yaml/read.ts";
import { inlinedCode, writeInlined } from "./inlined.ts";
import { appendDeny, appendEvent, pinSettings, setSetting, setUse } from "./settings.ts";
import { appendDocument, removeValue, setValue } from "./values.ts";

const edit = (text, change, file = "f") => applyEdits(text, change(filesOf({ [file]: text }), { file, line: 1 }));
const set = (text, path, value) => edit(text, (files, at) => setValue(files, at, path, value));
const remove = (text, path) => edit(text, (files, at) => removeValue(files, at, path));
const settings = (text, change) => edit(text, change, "scenario.yaml");

describe("values", () => {
  it.each([
    ["a: 1 # why\nb: 2\n", ["a"], "yes", 'a: "yes" # why\nb: 2\n'],
    ["a: # why\nb: 2\n", ["a", "c"], [1], "a: # why\n  c:\n    - 1\nb: 2\n"],
    ["a:\n    b: 1 # why\n# end\n", ["a", "c"], "x", "a:\n    b: 1 # why\n    c: x\n# end\n"],
    ["a: {b: 1}", ["a", "c"], { d: 2 }, "a: {b: 1, c: {d: 2}}"],
    ["a:\n- 1\n", ["a", 1], { b: 1, c: 2 }, "a:\n- 1\n- b: 1\n  c: 2\n"],
    ['{\n  "a": 1\n}\n', ["b"], "x", '{\n  "a": 1,\n  "b": "x"\n}\n'],
    ["\uFEFFa: 1\r\nb: 2\r\n", ["c", "d"], 3, "\uFEFFa: 1\r\nb: 2\r\nc:\r\n  d: 3\r\n"],
    ["a: &x {k: 1}\nb: *x\n", ["b", "k"], 2, "a: &x {k: 1}\nb:\n  k: 2\n"],
    ["a: &x {k: 1}\nb:\n  <<: *x\n", ["b", "k"], 2, "a: &x {k: 1}\nb:\n  <<: *x\n  k: 2\n"],
  ])("sets in %j", (text, path, value, result) => expect(set(text, path, value)).toBe(result));

  it.each([
    ["a: 1\n# about c\nb: 2 # gone\nc: 3\n", ["b"], "a: 1\n# about c\nc: 3\n"],
    ["- a: 1\n  b: 2\n", [0, "a"], "- b: 2\n"],
    ["a:\n  - 1\n  - b: 2\n", ["a", 1], "a:\n  - 1\n"],
    ["a: {b: 1, c: 2}\n", ["a", "c"], "a: {b: 1}\n"],
    ["a: # why\n  b: 1\n", ["a", "b"], "a: {} # why\n"],
    ["a: 1\n", ["z", "y"], "a: 1\n"],
  ])("removes from %j", (text, path, result) =>
    expect(remove(`x:\n${text.replace(/^(?=.)/gm, "  ")}`, ["x", ...path])).toBe(
      `x:\n${result.replace(/^(?=.)/gm, "  ")}`,
    ),
  );

  it("refuses an edit that would break an alias", () => {
    expect(() => remove("a: &x 1\nb: *x\n", ["a"])).toThrow("edit it by hand");
  });

  it("edits the object at a line: a later document, or an item of a List", () => {
    const text = "a: 1\n---\nkind: List\nitems:\n- a: 1\n- a: 1\n";
    expect(edit(text, (files) => setValue(files, { file: "f", line: 6 }, ["a"], 2))).toBe(`${text.slice(0, -2)}2\n`);
  });

  it("appends a document", () => {
    const append = (text) => edit(text, (files) => appendDocument(files, "f", { b: 2 }));
    expect(["", "# note", "a: 1", "a: 1\n---\n"].map(append)).toEqual([
      "b: 2\n",
      "# note\nb: 2\n",
      "a: 1\n---\nb: 2\n",
      "a: 1\n---\nb: 2\n",
    ]);
  });

  it("sets and removes any value in any document, and keeps the comments around it", () => {
    const word = fc.constantFrom(
      "a",
      "b",
      "no",
      "1",
      "x y",
      "a: b",
      "#",
      "",
      "é😀",
      "one\ntwo\n",
      " lead\n\n",
      "__proto__",
    );
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 3 },
        fc.oneof(word, fc.nat(9), fc.constant(null)),
        fc.array(tie("value"), { maxLength: 3 }),
        tie("map"),
      ),
      map: fc.array(fc.tuple(word, tie("value")), { maxLength: 3 }).map(Object.fromEntries),
    }));
    const options = fc.record({
      indent: fc.constantFrom(2, 4),
      indentSeq: fc.boolean(),
      collectionStyle: fc.constantFrom("any", "any", "flow"),
      nullStr: fc.constantFrom("null", "~"),
    });
    const pathsIn = (part, path) => [
      path,
      ...Object.entries(typeof part === "object" && part ? part : {}).flatMap(([key, child]) =>
        pathsIn(child, [...path, Array.isArray(part) ? Number(key) : key]),
      ),
    ];
    const property = fc.property(
      value,
      value,
      options,
      fc.nat(),
      fc.constantFrom([], ["new"], [0]),
      (before, after, style, pick, more) => {
        const text = `# head\n${stringify({ top: before, last: 1 }, { ...style, version: "1.1", aliasDuplicateObjects: false })}# foot\n`;
        const paths = pathsIn(before, ["top"]);
        const path = paths[pick % paths.length];
        const changed = set(text, [...path, ...more], after);
        expect(JSON.stringify(valueAt(parseYaml(changed), ...path, ...more))).toBe(JSON.stringify(after));
        const removed = remove(text, path);
        const size = (source) => Object.keys(valueAt(parseYaml(source), ...path.slice(0, -1))).length;
        expect(size(removed)).toBe(size(text) - 1);
        for (const result of [changed, removed]) expect(result).toMatch(/^# head\n[\s\S]*# foot\n$/);
      },
    );
    fc.assert(property, FUZZ);
  });
});

describe("settings", () => {
  const ready = { at: "20s", provider: { resource: "bucket", ready: true } };
  const written = "- at: 20s\n    provider: {resource: bucket, ready: true}\n";

  it("creates the file, or adds to one with only comments", () => {
    expect(applyEdits("", setUse(new Map(), "xr", "a.yaml"))).toBe("use:\n  xr: a.yaml\n");
    expect(settings("# mine", (files) => appendEvent(files, ready))).toBe(`# mine\ntimeline:\n  ${written}`);
    expect(settings("# mine\nworld: render\n", (files) => setSetting(files, ["world"], undefined))).toBe("# mine\n");
  });

  it("puts an event in time order, and lets the clock reach it", () => {
    const text =
      "until: 15s # short\ntimeline:\n  - {at: 10s, restart: true} # one\n  # two\n  - {at: 1m, restart: true}\n";
    expect(settings(text, (files) => appendEvent(files, ready))).toBe(
      text.replace("15s", "30s").replace("  # two", `  ${written}  # two`),
    );
  });

  it("denies a kind once", () => {
    const deny = (text) => settings(text, (files) => appendDeny(files, { apiVersion: "v1", kind: "Secret" }));
    expect(deny(deny("deny: []\n"))).toBe("deny:\n  - apiVersion: v1\n    kind: Secret\n");
  });

  it("pins only what differs", () => {
    const files = filesOf(BASIC);
    expect(pinSettings(files, { world: "cluster", crossplane: "v2.4" })).toBe(files);
    expect(pinSettings(files, { world: "render", crossplane: "v2.4" }).get("scenario.yaml")).toBe("world: render\n");
  });
});

describe("inlined code", () => {
  const around = (scalar) =>
    composition("App", "app", `      input:\n        hcl: ${scalar}\n        # after\n        other: 1\n`);
  const write = (text, code) => edit(text, (files) => writeInlined(files, inlinedCode("f", text)[0], code));

  it("lists HCL and templates with their lines", () => {
    const text = around("|\n          a\n        inline: {templates: [x, z]}");
    expect(inlinedCode("f", text)).toMatchObject([
      { id: "app/one/hcl", step: "one", language: "hcl", text: "a\n", line: 13, lineForLine: true },
      { id: "app/one/inline.templates.0", language: "template", text: "x", line: 14, lineForLine: false },
      { text: "z" },
    ]);
    expect(inlinedCode("f", `${text}[`)).toEqual([]);
  });

  it("changes only the lines that changed", () => {
    const text = around("| # why\n            a\n            b\n");
    expect(write(text, "a\n  new\nb\n")).toBe(text.replace("  b\n", "    new\n            b\n"));
  });

  it("writes any text back, and touches nothing else", () => {
    const code = fc
      .array(fc.constantFrom("a", " ", "  ", "\n", "\n", "\t", "#", "---", '"', ": ", "😀", "\x07"), { maxLength: 8 })
      .map((parts) => parts.join(""));
    const start = fc.constantFrom("|\n          x", ">-\n          x", '"x"', "x");
    const property = fc.property(
      start,
      fc.array(code, { maxLength: 3 }),
      fc.constantFrom("\n", "\r\n"),
      (scalar, codes, lineEnd) => {
        const [head, foot] = around("@").replaceAll("\n", lineEnd).split("@");
        let text = around(scalar).replaceAll("\n", lineEnd);
        for (const each of codes) {
          text = write(text, each);
          expect(inlinedCode("f", text)[0].text).toBe(each);
          expect([text.startsWith(head), text.endsWith(foot)]).toEqual([true, true]);
        }
      },
    );
    fc.assert(property, FUZZ);
  });
});
