import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Files } from "../../kube/source.ts";
import { readRepository } from "../disk/repository.ts";
import { atCommit, untracked } from "./git.ts";

/** A folder's files at a commit. What git does not track at all is as it is in `current`, so it is no change. */
export async function baselineAt(
  folder: string,
  commit: string,
  current: Files,
  crds: readonly string[] = [],
): Promise<Files> {
  const isUntracked = await untracked(folder);
  const outside = [...current.keys()].filter((path) => isUntracked(path) && existsSync(join(folder, path)));
  return (await atCommit(folder, commit, outside, (copy) => readRepository(copy, crds))).files;
}
