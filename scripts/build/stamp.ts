import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fromRoot } from "./paths.ts";

export interface Step {
  readonly name: string;
  /** Files and folders, from the top of the project. Tests among them do not count. */
  readonly inputs: readonly string[];
  readonly outputs: readonly string[];
  work(): unknown;
}

const STAMPS = ".build/stamps";

function filesUnder(path: string): string[] {
  if (!existsSync(fromRoot(path)) || /(\.test\.tsx?|_test\.go)$/.test(path)) return [];
  if (!statSync(fromRoot(path)).isDirectory()) return [path];
  return readdirSync(fromRoot(path))
    .sort()
    .flatMap((name) => filesUnder(join(path, name)));
}

/** Does each step's work, unless its outputs exist and its inputs are as they were when it was last done. */
export async function runStale(steps: readonly Step[]): Promise<void> {
  if (!existsSync(fromRoot(STAMPS)))
    console.error("The first build compiles Go libraries, and takes a few minutes. Later ones redo only what changed.");
  mkdirSync(fromRoot(STAMPS), { recursive: true });
  for (const [index, { name, inputs, outputs, work }] of steps.entries()) {
    const hash = createHash("sha256");
    for (const file of inputs.flatMap(filesUnder)) hash.update(`${file}\0`).update(readFileSync(fromRoot(file)));
    const digest = hash.digest("hex");
    const stamp = fromRoot(STAMPS, name.replaceAll(/\W+/g, "-"));
    const complete = [stamp, ...outputs.map((output) => fromRoot(output))].every((path) => existsSync(path));
    if (complete && readFileSync(stamp, "utf8") === digest) continue;
    console.error(`[${index + 1}/${steps.length}, ${Math.round(process.uptime())} s] Building ${name}…`);
    await work();
    writeFileSync(stamp, digest);
  }
}
