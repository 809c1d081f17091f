import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fromRoot } from "./paths.ts";

export interface Work {
  readonly name: string;
  /** Files and folders, from the top of the project. Tests among them do not count. */
  readonly inputs: readonly string[];
  readonly outputs: readonly string[];
}

function filesUnder(path: string): string[] {
  if (!existsSync(fromRoot(path)) || /(\.test\.tsx?|_test\.go)$/.test(path)) return [];
  if (!statSync(fromRoot(path)).isDirectory()) return [path];
  return readdirSync(fromRoot(path))
    .sort()
    .flatMap((name) => filesUnder(join(path, name)));
}

/** Does the work, unless its outputs exist and its inputs are as they were when it was last done. */
export async function unlessFresh({ name, inputs, outputs }: Work, work: () => unknown): Promise<void> {
  const hash = createHash("sha256");
  for (const file of inputs.flatMap(filesUnder)) hash.update(`${file}\0`).update(readFileSync(fromRoot(file)));
  const digest = hash.digest("hex");
  const stamp = fromRoot(".build/stamps", name.replaceAll(/\W+/g, "-"));
  const complete = [stamp, ...outputs.map((output) => fromRoot(output))].every((path) => existsSync(path));
  if (complete && readFileSync(stamp, "utf8") === digest) return;
  console.error(`Building ${name}…`);
  await work();
  mkdirSync(fromRoot(".build/stamps"), { recursive: true });
  writeFileSync(stamp, digest);
}
