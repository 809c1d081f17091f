import { InputError } from "../../kube/source.ts";
import { baselineAt } from "../diff/baseline.ts";
import { commitOf } from "../diff/git.ts";
import { readRepository } from "../disk/repository.ts";

export interface GitBaseline {
  readonly commit: string;
  readonly files: readonly (readonly [string, string])[];
}

/** The folder at git's HEAD. Undefined if git has nothing of it, or if the page already has that commit. */
export async function gitBaseline(
  folder: string,
  crds: readonly string[],
  known: string | null,
): Promise<GitBaseline | undefined> {
  try {
    const commit = await commitOf(folder, "HEAD");
    if (commit === known) return undefined;
    const files = await baselineAt(folder, commit, (await readRepository(folder, crds)).files, crds);
    return files.size > 0 ? { commit, files: [...files] } : undefined;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
