import { decodeFile } from "../decode.ts";
import { KclImports } from "../kcl-imports.ts";
import { baseName, folderOf, isDataFile, isWithin } from "../paths.ts";
import type { Unread } from "../unread.ts";

/** Where `up project build` puts the schemas that it generates. Each function has a link to it, named `model`. */
export const UP_MODELS = ".up/kcl/models";

const MOST_FILES = 500;
const MOST_BYTES = 4 * 2 ** 20;

/** A file that is not text is reported when it is read for good. */
function textOf(bytes: Uint8Array): string {
  try {
    return decodeFile(bytes);
  } catch {
    return "";
  }
}

/** A project's generated schemas can pass a scenario's limits by themselves. Then only those imported are kept. */
export async function withoutUnusedModels(entries: readonly Unread[]): Promise<readonly Unread[]> {
  const isLarge = (folder: string): boolean => {
    const within = entries.filter(({ path }) => isWithin(path, folder));
    return within.length > MOST_FILES || within.reduce((sum, { size }) => sum + size, 0) > MOST_BYTES;
  };
  const modules = entries
    .flatMap(({ path }) => (baseName(path) === "kcl.mod" ? [folderOf(path)] : []))
    .filter((folder) => /^models?$/.test(baseName(folder)) && isLarge(folder));
  if (modules.length === 0) return entries;

  const readable = entries.filter(({ refusal }) => refusal === undefined);
  const isModel = ({ path }: Unread): boolean => modules.some((folder) => isWithin(path, folder));
  const models = new Map(readable.filter(isModel).map((entry) => [entry.path, entry]));
  const imports = new KclImports(modules, models.keys());
  const follow = async (entry: Unread | undefined): Promise<void> => {
    if (entry && entry.size <= MOST_BYTES) imports.follow(textOf(await entry.read()), entry.path);
  };
  for (const entry of readable)
    if (!models.has(entry.path) && (entry.path.endsWith(".k") || isDataFile(entry.path))) await follow(entry);
  for (const path of imports.found) await follow(models.get(path));
  return entries.filter(({ path }) => !models.has(path) || imports.found.has(path));
}
