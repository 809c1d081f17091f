import { readdirSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { InputError } from "../../src/kube/source.ts";
import { cleanText } from "../../src/kube/text.ts";
import { parseYaml } from "../../src/kube/yaml/read.ts";
import { unknownOperators } from "../../src/trace/task.ts";
import type { Block, Lesson } from "../../src/ui/lessons/lesson.ts";
import { readTree } from "./gallery.ts";
import { blocksOf } from "./lesson-markup.ts";
import { fromRoot } from "./paths.ts";

type Tree = Readonly<Record<string, string>>;

const taskSchema = z.strictObject({
  open: z.string(),
  checks: z
    .array(z.object({ says: z.string(), vary: z.record(z.string(), z.string()).optional() }).catchall(z.json()))
    .min(1),
});

function filesUnder(tree: Tree, folder: string): Tree {
  const inside = Object.entries(tree).filter(([path]) => path.startsWith(folder));
  return Object.fromEntries(inside.map(([path, text]) => [path.slice(folder.length), text]));
}

/** A lesson from the files of its folder. It throws if they do not make one. */
export function lessonOf(folder: string, tree: Tree): Lesson {
  const fail = (place: string, cause: string): never => {
    throw new Error(`${folder}/${place}: ${cause}`);
  };
  const read = (file: string): string => cleanText(tree[file] ?? fail(file, "the file is missing"));
  function readTask(): z.infer<typeof taskSchema> {
    try {
      return taskSchema.parse(parseYaml(read("task.yaml")));
    } catch (error) {
      if (error instanceof InputError) fail(`task.yaml:${error.range?.line ?? 1}`, error.message);
      if (error instanceof z.ZodError) fail("task.yaml", z.prettifyError(error));
      throw error;
    }
  }

  const [head = "", ...sections] = read("README.md").split(/^## /m);
  const [, title = "", summary = "", prose = ""] =
    /^# (.+)\n+(.+)\n\n([\s\S]+)/.exec(head) ?? fail("README.md", "it must start with a title, one line, then prose");
  const section = (name: string): Block[] => {
    const text = sections.find((one) => one.startsWith(`${name}\n`)) ?? fail("README.md", `"## ${name}" is missing`);
    return blocksOf(text.slice(name.length));
  };
  const { open, checks } = readTask();
  const start = filesUnder(tree, "start/");
  if (!Object.hasOwn(start, open)) fail("task.yaml", `"${open}" is not in start/`);
  for (const name of checks.flatMap(({ vary: _, ...pattern }) => unknownOperators(pattern)))
    fail("task.yaml", `"${name}" is not an operator`);
  return {
    id: folder.replace(/^\d+-/, ""),
    title,
    summary,
    prose: blocksOf(prose),
    task: section("Task"),
    hint: section("Hint"),
    solution: section("Solution"),
    checks: checks.map(({ says, vary, ...pattern }) => ({ says: blocksOf(says), vary, pattern })),
    open,
    start,
    solved: { ...start, ...filesUnder(tree, "solved/") },
  };
}

export function readLessons(): Lesson[] {
  const root = fromRoot("examples/lessons");
  const folders = readdirSync(root).filter((name) => /^\d+-/.test(name));
  return folders.sort().map((folder) => lessonOf(folder, readTree(join(root, folder))));
}
