import { describe, expect, test } from "vitest";
import { readTree } from "../scripts/build/gallery.ts";
import { lessonOf, readLessons } from "../scripts/build/lessons.ts";
import { judge } from "../src/trace/task.ts";
import { traceOf } from "./scenarios.ts";

const lessons = readLessons();
const CUE = "site/site.cue";

/** For each kind of code, some that runs and composes nothing. */
const IDLE = {
  cue: "package site\nout: {input: {}, resources: {}}\n",
  hcl: "locals {}\n",
  tmpl: "{{/* nothing */}}\n",
};

async function solves({ checks }, files) {
  return judge(checks, await traceOf(files)).every(Boolean);
}

test("every lesson has an address of its own", () => {
  expect(new Set(lessons.map(({ id }) => id)).size).toBe(lessons.length);
});

describe.each(lessons)("$id", (lesson) => {
  test("its start parses and fails the task", async () => {
    const trace = await traceOf(lesson.start);
    const errors = trace.reconciles[0].steps[0].passes.flatMap(({ notes }) => notes?.errors ?? []);
    expect(errors.filter(({ unparsed }) => unparsed)).toEqual([]);
    expect(judge(lesson.checks, trace)).toContain(false);
  });

  test("its solution meets every check", async () => {
    const met = judge(lesson.checks, await traceOf(lesson.solved));
    expect(lesson.checks.filter((_, index) => !met[index]).map(({ says }) => says)).toEqual([]);
  });

  test("deleting the code does not solve it", async () => {
    const files = Object.entries(lesson.solved).map(([path, text]) => [
      path,
      path.includes("cue.mod/") ? text : (IDLE[path.split(".").at(-1)] ?? text),
    ]);
    // A provider's event is refused when its resource is never composed.
    const trace = await traceOf(new Map(files.filter(([, text]) => !text.includes("provider:"))));
    expect(trace.reconciles.at(-1).error).toBeUndefined();
    expect(judge(lesson.checks, trace)).toContain(false);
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
  ["capabilities", "upgrading", "start", "scenario.yaml", "v1.20", "v2.4"],
  ["deferring-and-deleting", "deleting the condition", "start", "main.hcl", "condition = up", ""],
  ["deferring-and-deleting", "skipping the upgrade", "start", "scenario.yaml", "Upgrading", "Up"],
  ["watches-and-the-cache", "v2.4 alone", "start", "scenario.yaml", "v2.3", "v2.4"],
  ["watches-and-the-cache", "realtime alone", "start", "scenario.yaml", "false", "true"],
])("%s is not solved by %s", async (id, _, ...edit) => {
  const [lesson, files] = edited(id, ...edit);
  const trace = await traceOf(files);
  expect(trace.reconciles.at(-1).error).toBeUndefined();
  expect(judge(lesson.checks, trace)).toContain(false);
});

test.each([
  ["first-pass-seed", "a length check", "start", CUE, /data: colour.*/, "if len(found.theme) > 0 {$&}"],
  ["deferring-and-deleting", "another guard", "start", "main.hcl", "= up\n", '= up || phase == "Upgrading"\n'],
])("%s is also solved by %s", async (id, _, ...edit) => {
  expect(await solves(...edited(id, ...edit))).toBe(true);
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
