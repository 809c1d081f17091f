import { execFile } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { InputError } from "../../kube/source.ts";
import { safePath } from "../../scenario/paths.ts";

const SYMBOLIC_LINK = "120000";
const MOST_OUTPUT = 2 ** 30;

/** Only commands that run no hook, filter or monitor, and fetch nothing, since the repository may be a stranger's. */
async function git(folder: string, args: readonly string[], input = ""): Promise<Buffer> {
  const running = promisify(execFile)("git", ["-C", folder, "-c", "core.fsmonitor=false", ...args], {
    encoding: "buffer",
    maxBuffer: MOST_OUTPUT,
    env: { ...process.env, GIT_NO_LAZY_FETCH: "1", GIT_OPTIONAL_LOCKS: "0" },
  });
  running.child.stdin?.on("error", () => {}).end(input);
  const { stdout } = await running.catch((failure: NodeJS.ErrnoException & { stderr: Buffer }) => {
    const cause = failure.code === "ENOENT" ? "git is not on the PATH" : failure.stderr.toString().trim();
    throw new InputError(`${folder}: ${cause.replace(/^fatal: /, "") || failure.message}`);
  });
  return stdout;
}

const records = (output: Buffer): string[] => output.toString().split("\0").slice(0, -1);

export async function commitOf(folder: string, ref: string): Promise<string> {
  await git(folder, ["rev-parse", "--git-dir"]);
  const id = await git(folder, ["rev-parse", "--verify", "--end-of-options", `${ref}^{commit}`]).catch(() => {
    throw new InputError(`git knows no commit ${JSON.stringify(ref)} in ${folder}. In a shallow clone, fetch it first`);
  });
  return id.toString().trim();
}

/** Writes the folder's part of a commit into another folder. */
async function extract(folder: string, commit: string, target: string): Promise<void> {
  const blobs = records(await git(folder, ["ls-tree", "-r", "-z", commit])).flatMap((record) => {
    const [, mode, id, path] = /^(\d+) blob (\w+)\t(.*)$/s.exec(record) ?? [];
    return id && path ? { mode, id, path: join(target, safePath(path)) } : [];
  });
  const output = await git(folder, ["cat-file", "--batch=%(objectsize)"], blobs.map(({ id }) => `${id}\n`).join(""));
  const links: [string, string][] = [];
  let offset = 0;
  for (const { mode, path } of blobs) {
    const start = output.indexOf("\n", offset) + 1;
    const size = Number(output.toString("latin1", offset, start));
    if (Number.isNaN(size)) throw new InputError(`${folder}: the files of commit ${commit} are not all in this clone`);
    const content = output.subarray(start, start + size);
    offset = start + size + 1;
    mkdirSync(dirname(path), { recursive: true });
    if (mode === SYMBOLIC_LINK) links.push([content.toString(), path]);
    else writeFileSync(path, content);
  }
  // Last, so that no file is written through one.
  for (const [to, path] of links) if (!existsSync(path)) symlinkSync(to, path);
}

/**
 * Gives `read` a temporary copy of the folder as it was at a commit, with the `extra` paths as they are now. The work
 * tree and the index are left alone.
 */
export async function atCommit<T>(
  folder: string,
  commit: string,
  extra: readonly string[],
  read: (copy: string) => Promise<T>,
): Promise<T> {
  const copy = mkdtempSync(join(tmpdir(), "fixpoint-base-"));
  try {
    for (const path of extra) cpSync(join(folder, path), join(copy, path), { dereference: true });
    await extract(folder, commit, copy);
    return await read(copy);
  } finally {
    rmSync(copy, { recursive: true, force: true });
  }
}

/** Whether a path is outside git's history, because it is ignored or in a submodule. No commit changes such a file. */
export async function untracked(folder: string): Promise<(path: string) => boolean> {
  const ignored = await git(folder, ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"]);
  const staged = records(await git(folder, ["ls-files", "-z", "--stage"]));
  const submodules = staged.flatMap((record) => /^160000 .*?\t(.*)$/s.exec(record)?.[1]?.concat("/") ?? []);
  const outside = new Set([...records(ignored), ...submodules]);
  return (path) =>
    outside.has(path) || [...path.matchAll(/\//g)].some(({ index }) => outside.has(path.slice(0, index + 1)));
}
