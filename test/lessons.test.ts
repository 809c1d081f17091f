import { describe, expect, test } from "vitest";
import { readTree } from "../scripts/build/gallery.ts";
import { lessonOf, readLessons } from "../scripts/build/lessons.ts";
import { judgeAnswer } from "../src/ui/lessons/judge.ts";
import { traceOf } from "./scenarios.ts";

const lessons = readLessons();
const CUE = "site/site.cue";

/** For each kind of code, some that runs and composes nothing. */
const IDLE = {
  cue: "package site\nout: {input: {}, resources: {}}\n",
  hcl: "locals {}\n",
  tmpl: "{{/* nothing */}}\n",
};

async function verdict(lesson, files) {
  const answer = files instanceof Map ? files : new Map(Object.entries(files));
  return judgeAnswer(lesson, answer, await traceOf(answer), traceOf);
}

test("every lesson has an address of its own", () => {
  expect(new Set(lessons.map(({ id }) => id)).size).toBe(lessons.length);
});

describe.each(lessons)("$id", (lesson) => {
  test("its start parses and fails the task", async () => {
    const trace = await traceOf(lesson.start);
    const errors = trace.reconciles[0].steps[0].passes.flatMap(({ notes }) => notes?.errors ?? []);
    expect(errors.filter(({ unparsed }) => unparsed)).toEqual([]);
    expect(await verdict(lesson, lesson.start)).toContain(false);
  });

  test("its solution meets every check", async () => {
    const met = await verdict(lesson, lesson.solved);
    expect(lesson.checks.filter((_, index) => !met[index]).map(({ says }) => says)).toEqual([]);
  });

  test.each(["start", "solved"])("a cluster accepts its %s files", async (folder) => {
    const { findings } = await traceOf(lesson[folder], { world: "cluster" });
    expect(findings.filter(({ code }) => code === "invalid")).toEqual([]);
  });

  test("deleting the code does not solve it", async () => {
    const files = Object.entries(lesson.solved).map(([path, text]) => [
      path,
      path.includes("cue.mod/") ? text : (IDLE[path.split(".").at(-1)] ?? text),
    ]);
    // A provider's event is refused when its resource is never composed.
    const idle = new Map(files.filter(([, text]) => !text.includes("provider:")));
    expect((await traceOf(idle)).reconciles.at(-1).error).toBeUndefined();
    expect(await verdict(lesson, idle)).toContain(false);
  });
});

function edited(id, from, file, before, after) {
  const lesson = lessons.find((one) => one.id === id);
  const text = lesson[from][file].replace(before, after);
  expect(text).not.toBe(lesson[from][file]);
  return [lesson, { ...lesson[from], [file]: text }];
}

test.each([
  ["one-pass", "writing the colour out", "solved", CUE, "input.spec.colour", '"teal"'],
  [
    "asking-and-receiving",
    "writing the email out",
    "start",
    CUE,
    /for contact[^}]*}/,
    'data: email: "help@example.org"',
  ],
  ["missing-means-empty", "writing the colour out", "start", CUE, /for theme[^}]*}/, 'data: colour: "teal"'],
  ["first-pass-seed", "not reading the theme", "start", CUE, /data: colour.*/, 'data: count: "\\(len(found))"'],
  ["discarded-state", "losing the theme", "start", "xr.yaml", "ocean", "none"],
  [
    "chains-and-cycles",
    "naming the plan outright",
    "solved",
    CUE,
    /for t in[^}]*}/,
    'requirements: plan: matchName: "gold"',
  ],
  [
    "observed-versus-required",
    "writing the host out",
    "solved",
    CUE,
    /let seen[^}]*}/,
    'data: host: "db-7.example.org"',
  ],
  ["rbac", "never denying the kind", "solved", "scenario.yaml", /deny:\n.*\n.*/, ""],
  ["capabilities", "asking for every ConfigMap", "start", "templates/site.tmpl", /matchName.*\n.*/, "matchLabels: {}"],
  ["capabilities", "upgrading", "start", "scenario.yaml", "v1.20", "v2.4"],
  ["deferring-and-deleting", "deleting the condition", "start", "main.hcl", "condition = up", ""],
  ["deferring-and-deleting", "skipping the upgrade", "start", "scenario.yaml", "Upgrading", "Up"],
  ["watches-and-the-cache", "v2.4 alone", "start", "scenario.yaml", "v2.3", "v2.4"],
  ["watches-and-the-cache", "realtime alone", "start", "scenario.yaml", "false", "true"],
  [
    "why-it-stalls",
    "dropping the selector",
    "start",
    "templates/site.tmpl",
    /networkIdSelector.*\n.*\n.*/,
    "networkId: n-1",
  ],
  [
    "why-it-stalls",
    "dropping the guard",
    "solved",
    "templates/site.tmpl",
    "with $subnet.status.atProvider.id",
    'with "subnet-1"',
  ],
])("%s is not solved by %s", async (id, _, ...edit) => {
  const [lesson, files] = edited(id, ...edit);
  const trace = await traceOf(files);
  expect(trace.reconciles.at(-1).error).toBeUndefined();
  expect(await verdict(lesson, files)).toContain(false);
});

/** Each is right for the inputs on screen, and for no others. */
const PLAUSIBLE = [
  ["one-pass", "solved", CUE, "input.spec.colour", '[if input.spec.colour == "teal" {"teal"}, "plum"][0]'],
  ["asking-and-receiving", "solved", CUE, "contact.data.email", '"help@example.org"'],
  ["missing-means-empty", "solved", CUE, "input.spec.theme", '"ocean"'],
  ["first-pass-seed", "start", CUE, /data: colour.*/, 'data: colour: [for _ in found.theme {"teal"}, "grey"][0]'],
  ["first-pass-seed", "start", CUE, /data: colour.*/, 'if len(found.theme) > 0 {data: colour: "teal"}'],
  ["discarded-state", "solved", CUE, /resources: service[\s\S]*?\n\t}/, "if len(found.theme) > 0 {$&}"],
  ["chains-and-cycles", "solved", CUE, "t.data.plan", '"gold"'],
  ["observed-versus-required", "solved", CUE, /if seen[^}]*}/, 'if seen.db != _|_ {data: host: "db-7.example.org"}'],
  ["rbac", "solved", CUE, "team.spec.email", '"payments@example.org"'],
  ["capabilities", "solved", "templates/site.tmpl", "{{ .resource.data.colour }}", "teal"],
  ["deferring-and-deleting", "start", "main.hcl", "= up\n", '= up || phase == "Upgrading"\n'],
  ["deferring-and-deleting", "start", "main.hcl", "= up\n", '= phase != "" && phase != "Starting"\n'],
  ["watches-and-the-cache", "solved", CUE, "theme.data.colour", '[if theme.data.colour == "navy" {"navy"}, "teal"][0]'],
  ["why-it-stalls", "start", "templates/site.tmpl", "{{ $xr.metadata.namespace }}", "shop"],
];

test("every lesson has a plausible wrong answer", () => {
  expect(new Set(PLAUSIBLE.map(([id]) => id))).toEqual(new Set(lessons.map(({ id }) => id)));
});

test.each(PLAUSIBLE)("%s: wrong answer %# fails only on varied inputs", async (...edit) => {
  const [lesson, files] = edited(...edit);
  const met = await verdict(lesson, files);
  const failed = lesson.checks.filter((_, index) => !met[index]);
  expect(new Set(failed.map(({ vary }) => vary !== undefined))).toEqual(new Set([true]));
});

test.each([
  ["first-pass-seed", "a length check", "start", CUE, /data: colour.*/, "if len(found.theme) > 0 {$&}"],
  [
    "deferring-and-deleting",
    "another guard",
    "start",
    "main.hcl",
    "= up\n",
    "= try(req.resource.app, null) != null || up\n",
  ],
])("%s is also solved by %s", async (id, _, ...edit) => {
  expect(await verdict(...edited(id, ...edit))).not.toContain(false);
});

describe("a lesson's folder", () => {
  const tree = readTree("examples/lessons/01-one-pass");

  test("may be saved with a byte order mark and CRLF", () => {
    const saved = (file) => ({ [file]: `\uFEFF${tree[file].replaceAll("\n", "\r\n")}` });
    expect(lessonOf("01-a", { ...tree, ...saved("README.md"), ...saved("task.yaml") })).toEqual(lessonOf("01-a", tree));
  });

  test.each([
    ["README.md", "## Hint", "## Tip", '01-a/README.md: "## Hint" is missing'],
    ["task.yaml", "$first", "$frist", '01-a/task.yaml: "$frist" is not an operator'],
    ["task.yaml", CUE, "x.cue", '01-a/task.yaml: "x.cue" is not in start/'],
    ["task.yaml", "checks:", "checks: a: b", "01-a/task.yaml:2: "],
  ])("is refused when %s has %s changed to %s", (file, before, after, message) => {
    expect(() => lessonOf("01-a", { ...tree, [file]: tree[file].replace(before, () => after) })).toThrow(message);
  });
});
