import { describe, expect, test } from "vitest";
import { stepOf } from "../../../test/steps/call.ts";
import { fileLine, inlineInput, named, renderInline, special } from "../../../test/steps/template.ts";

const lookup = (fields) => special("ExtraResources", `requirements:\n  cfg:\n    kind: Map\n    ${fields}`);

test("each resource and requirement has the lines that printed it", async () => {
  const { notes } = await renderInline(`{{ range until 2 }}\n---\n# why\n${named("a")}\n{{ end }}\n---\n${lookup("")}`);
  const bucket = { name: "a", range: { line: fileLine(4), endLine: fileLine(7) } };
  expect(notes).toMatchObject({ resources: [bucket], overwritten: [bucket] });
  expect(notes.requirements).toMatchObject([{ name: "cfg", range: { line: fileLine(13), endLine: fileLine(14) } }]);
});

test.each([
  ["a: b: c", "mapping values are not allowed"],
  ["a: @b", "cannot start any token"],
  ["stray words", "could not find expected ':'"],
  ["- item", "did not find expected key"],
  ['a: "b" c', "did not find expected key"],
])("the rendered line %j is traced to its own", async (line, problem) => {
  const loop = "{{- range until 5 }}\nkey{{ . }}: 1\n{{- end }}";
  const { notes } = await renderInline(`kind: A\n---\nkind: B\n${loop}\n${line}\n\nlast: 1\n---\nkind: C`);
  expect(notes.errors).toMatchObject([{ message: expect.stringContaining(problem), range: { line: fileLine(7) } }]);
});

test("a failing action says which composed resource it read", async () => {
  const { notes } = await renderInline('{{ $db := getComposedResource . "db" }}\na: {{ index $db.status.hosts 0 }}');
  expect(notes.rendered).toBe("\na: ");
  expect(notes.errors[0]).toMatchObject({
    range: { line: fileLine(2), column: 17, endColumn: 41 },
    reads: [{ text: "index $db.status.hosts 0", resource: { name: "db", path: ["status", "hosts", 0] } }],
  });
});

test("a failing step of a pipeline is shown with what was piped into it", async () => {
  const { notes } = await renderInline("# {{ (getCompositeResource .).spec.size | upper }}");
  expect(notes.errors[0]).toMatchObject({
    expression: "(getCompositeResource .).spec.size | upper",
    message: expect.stringMatching(/^at <upper>: wrong type/),
  });
});

describe("a resource under a false guard", () => {
  const template = `{{ if .observed.resources.db.resource.status.id }}\n${named("app")}\n{{ end }}`;

  test("is withheld", async () => {
    const guard = {
      text: ".observed.resources.db.resource.status.id",
      range: { line: fileLine(1), column: 17 },
      resource: { name: "db", path: ["status", "id"] },
    };
    const { notes } = await renderInline(template);
    expect(notes.withheld).toMatchObject([
      { cause: "guard", name: "app", range: { line: fileLine(5) }, waitsFor: [guard] },
    ]);
  });

  test("is not, when an earlier step desires it", async () => {
    expect((await renderInline(template, { desired: { resources: { app: {} } } })).notes.withheld).toEqual([]);
  });
});

test("the old key reads either field until the request has both", async () => {
  const template = "# {{ .extraResources.cfg }}";
  const aliased = await renderInline(template, { requiredResources: { cfg: {} } });
  expect(aliased.notes).toMatchObject({
    rendered: "# map[]\n",
    reads: [{ name: "cfg", field: "either" }],
    ignored: [],
  });
  const mixed = await renderInline(template, { requiredResources: { cfg: {}, all: {} }, extraResources: { all: {} } });
  expect(mixed.notes).toMatchObject({
    reads: [{ field: "extraResources" }],
    ignored: [{ range: { line: fileLine(1) } }],
  });
});

test.each([
  [lookup("namespace: web\n    matchLabels: {a: b}"), "", 'The namespace of requirement "cfg"', 6],
  [lookup("matchName: a\n    matchLabels: {a: b}"), "", "matchName takes its place", 7],
  [lookup("name: a"), "", "the function knows only", 6],
  [lookup("matchName: {{ quote .absent }}"), "", "every object of the kind matches", 6],
  ["apiVersion: example.org/v1\nkind: App\nspec: {a: 1}", "", "The spec written for the XR", 3],
  [special("ClaimConditions", "conditions:\n- {type: A, status: 'true'}"), "", "gets the status Unknown", 4],
  ['# {{ getHostByName "example.org" }}', "", "does not reach a network", 1],
  ["# nothing", "delims: {left: '[['}", "unless both left and right", 2],
  ["# nothing", "ttl: '5'", "is not a duration", 2],
])("%j %s has a part with no effect", async (template, more, words, line) => {
  const { notes } = await renderInline(template, {}, more);
  expect(notes.ignored).toMatchObject([{ message: expect.stringContaining(words), range: { line: fileLine(line) } }]);
});

test("a correct template has none", async () => {
  const xr = "apiVersion: example.org/v1\nkind: App\nmetadata: {name: shop}\nstatus: {a: 1}";
  expect((await renderInline(`${lookup("matchName: a\n    namespace: web")}\n---\n${xr}`)).notes.ignored).toEqual([]);
});

describe("the clock and randomness", () => {
  const at = async (template, ...seeds) => {
    const step = await stepOf("function-go-templating", inlineInput(template));
    const answers = [];
    for (const seed of seeds) answers.push((await step.call({}, { now: Date.UTC(2024, 0, 1, 12), seed })).notes);
    return answers;
  };
  const letters = '(dict "a" 1 "b" 2 "c" 3 "d" 4 "e" 5 "f" 6)';

  test("are the moment's", async () => {
    const [notes] = await at('# {{ now }} {{ dateInZone "15:04" now "Asia/Tokyo" }}', 1);
    expect(notes.rendered).toBe("# 2024-01-01 12:00:00 +0000 UTC 21:00\n");
    expect(notes.impure).toMatchObject([{ name: "now" }, { name: "now" }]);
  });

  test.each(["uuidv4", "randAlphaNum 12", "randInt 0 1000000", `keys ${letters}`, 'encryptAES "k" "text"'])(
    "repeat for one seed and differ for another in %s",
    async (call) => {
      const [first, other, again] = await at(`${named("a")}\nvalue: "{{ ${call} }}"`, 1, 2, 1);
      expect(again.rendered).toBe(first.rendered);
      expect(other.rendered).not.toBe(first.rendered);
      expect(first.impure).toMatchObject([{ name: call.split(" ")[0], range: { line: fileLine(5) } }]);
    },
  );

  test("do not count where the order of a map changes no document", async () => {
    const loop = `{{ range keys ${letters} }}\n---\n${named("a").replace('"a"', ".")}\n{{ end }}`;
    const [first, other] = await at(loop, 1, 2);
    expect(first.impure).toEqual([]);
    expect(other.rendered).toBe(first.rendered);
  });
});

test("an endless include ends with upstream's error, and the next template runs", async () => {
  const { messages, notes } = await renderInline('{{ define "x" }}\n{{ include "x" . }}{{ end }}{{ include "x" . }}');
  expect(messages[0]).toMatch(/nested reference name: x: unable to execute template$/);
  expect(messages[0].split("error calling include")).toHaveLength(1003);
  expect(notes.errors[0].range.line).toBe(fileLine(2));
  expect((await renderInline("# {{ add 1 2 }}")).notes.rendered).toBe("# 3\n");
}, 60_000);

test("an expression sees the request and the template's variables", async () => {
  const step = await stepOf("function-go-templating", inlineInput("{{ $xr := getCompositeResource . }}"));
  expect(await step.evaluate("$xr.spec")).toEqual({ value: { size: 3 } });
  expect(await step.evaluate("{{ .observed.composite.resource.kind }}!")).toEqual({ text: "App!" });
  expect(await step.evaluate("nope")).toEqual({ error: 'function "nope" not defined' });
});
