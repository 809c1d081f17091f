import { LIMITS } from "../../kube/limits.ts";
import { type Files, InputError } from "../../kube/source.ts";
import { collectFiles } from "../collect.ts";
import { decodeFile } from "../decode.ts";
import { isDataFile, isJunk, safePath } from "../paths.ts";
import { TOO_MANY_BYTES, TOO_MANY_FILES } from "../size.ts";
import type { ZipEntry } from "./zip.ts";

/** A file that has not been read yet, so that one which is skipped or too large never is. */
export type Unread = ZipEntry;

const CODE = /\.(?:cue|hcl|tmpl|gotmpl|tpl|txtar|jsonl)$|(?:^|\/)templates\//i;

function limitPassed(entries: readonly Unread[], mostBytes: number): string | undefined {
  if (entries.length > LIMITS.scenarioFiles) return TOO_MANY_FILES;
  return entries.reduce((sum, { size }) => sum + size, 0) > mostBytes ? TOO_MANY_BYTES : undefined;
}

/** A dropped folder and a repository's ZIP both put one folder around everything. */
function unwrapped(entries: readonly Unread[]): readonly Unread[] {
  const top = /^[^/]+\//.exec(entries[0]?.path ?? "")?.[0];
  if (top === undefined || top === "cue.mod/" || !entries.every(({ path }) => path.startsWith(top))) return entries;
  return entries.map((entry) => ({ ...entry, path: entry.path.slice(top.length) }));
}

function listed(paths: readonly string[]): string {
  return paths.slice(0, 3).join(", ") + (paths.length > 3 ? ` and ${paths.length - 3} more` : "");
}

/** The text files among many. Binary files are skipped with a note, unless they are named as scenario files are. */
export function readMany(given: readonly Unread[]): { files: Files; notes: string[] } {
  const safe = given
    .filter(({ path }) => !isJunk(path))
    .map((entry) => ({ ...entry, path: safePath(entry.path).normalize("NFC") }));
  const all = unwrapped(safe);
  const matters = ({ path }: Unread): boolean => isDataFile(path) || CODE.test(path);
  const entries = limitPassed(all, LIMITS.scenarioBytes) ? all.filter(matters) : all;
  // UTF-16 shrinks to as little as half once it is decoded.
  const limit = limitPassed(entries.length > 0 ? entries : all, 2 * LIMITS.scenarioBytes);
  if (limit) throw new InputError(`${limit}; import a smaller folder`);
  const refused: InputError[] = [];
  const texts = entries.flatMap((entry): [string, string][] => {
    const bytes = entry.read();
    try {
      return [[entry.path, decodeFile(bytes, entry.path)]];
    } catch (error) {
      if (!(error instanceof InputError) || (isDataFile(entry.path) && !entry.path.includes("/"))) throw error;
      refused.push(error);
      return [];
    }
  });
  if (texts.length === 0) throw refused[0] ?? new InputError("there are no files to import");
  const notes = [
    all.length > entries.length &&
      `Skipped ${all.length - entries.length} files that are not YAML, JSON or code, to stay within the limits.`,
    refused.length > 0 && `Skipped files that are not text: ${listed(refused.map(({ range }) => range?.file ?? ""))}.`,
  ];
  return { files: collectFiles(texts), notes: notes.filter((note) => note !== false) };
}
