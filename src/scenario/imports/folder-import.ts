import { languageOfFile } from "../../functions/registry.ts";
import { LIMITS } from "../../kube/limits.ts";
import { withCommas } from "../../kube/numerals.ts";
import { type Files, InputError } from "../../kube/source.ts";
import { collectFiles } from "../collect.ts";
import { decodeFile } from "../decode.ts";
import { ROLE_NAMES } from "../defaults.ts";
import { baseName, isDataFile, isJunk, isSetAside, safePath, stemOf } from "../paths.ts";
import { TOO_MANY_BYTES, TOO_MANY_FILES } from "../size.ts";
import { type Unread, unreadText } from "../unread.ts";
import { joined, type Manifest, manifestsIn, namedIn } from "./in-use.ts";
import { UP_MODELS, withoutUnusedModels } from "./kcl-models.ts";

export interface ReadFiles {
  readonly files: Files;
  /** What was skipped, a sentence each. */
  readonly notes: readonly string[];
}

const MB = 1024 * 1024;
const CODE = /\.(?:txtar|jsonl)$|(?:^|\/)(?:templates\/|(?:kcl\.mod(?:\.lock)?|go\.mod|pyproject\.toml|main\.py)$)/i;

function isCode(path: string): boolean {
  return CODE.test(path) || languageOfFile(path) !== undefined;
}

function matters({ path }: Pick<Unread, "path">): boolean {
  return isDataFile(path) || isCode(path);
}

function fits(entries: readonly Unread[], files: number, bytes: number): boolean {
  return entries.length <= files && entries.reduce((sum, { size }) => sum + size, 0) <= bytes;
}

function listed(paths: readonly string[]): string {
  return paths.slice(0, 3).join(", ") + (paths.length > 3 ? ` and ${withCommas(paths.length - 3)} more` : "");
}

/** Reads a few at a time, since a browser is slow to answer each and all of them may not fit in memory. */
async function* bytesOf(entries: readonly Unread[]): AsyncGenerator<[Unread, Uint8Array]> {
  for (let start = 0, end = 0; start < entries.length; start = end) {
    for (let size = 0; end < entries.length && end - start < 64 && size < 4 * MB; end++)
      size += entries[end]?.size ?? 0;
    const batch = entries.slice(start, end);
    yield* await Promise.all(batch.map(async (entry): Promise<[Unread, Uint8Array]> => [entry, await entry.read()]));
  }
}

const SCENARIO_NAMES = ["scenario", ...Object.values(ROLE_NAMES)];

function isTopScenarioFile(path: string): boolean {
  return isDataFile(path) && !path.includes("/") && SCENARIO_NAMES.includes(stemOf(path).toLowerCase());
}

/** The files' texts. YAML or code that is not text stays as a stand-in, and an example that needs it says so. */
async function* textsOf(entries: readonly Unread[], refused: InputError[]): AsyncGenerator<[Unread, string]> {
  for await (const [entry, bytes] of bytesOf(entries)) {
    let text: string | undefined;
    try {
      text = decodeFile(bytes, entry.path);
    } catch (error) {
      if (entry.size > LIMITS.scenarioBytes) throw new InputError(`${entry.path}: ${TOO_MANY_BYTES}`);
      if (!(error instanceof InputError) || isTopScenarioFile(entry.path)) throw error;
      refused.push(error);
      const legible = String.fromCharCode(...bytes.subarray(0, 8192).filter((byte) => byte > 0 && byte < 128));
      if (matters(entry) && entries.length > 1) text = unreadText(error.message, isDataFile(entry.path) ? legible : "");
    }
    if (text !== undefined) yield [entry, text];
  }
}

const DEFINES = /compositeTypeRef|kind"?: *["']?CompositeResourceDefinition|apiVersion"?: *["']?ops\.crossplane\.io/;
const DESCRIBES =
  /^[ {]{0,2}"?apiVersion"?: *["']?(?:(?:meta\.)?(?:pkg|dev|apiextensions)\.(?:crossplane|upbound)\.io|kustomize|chainsaw)/m;
const NAMED = new Set(["chart", "values", ...SCENARIO_NAMES]);

/** Of a large repository, this is kept whatever it holds. */
function isEssential(path: string, text: string): boolean {
  if (isCode(path) || NAMED.has(stemOf(path).toLowerCase()) || /\.scenario\.|(?:^|\/)recorded\//.test(path))
    return true;
  return !/^kind: *["']?CustomResourceDefinition/m.test(text) && (DEFINES.test(text) || DESCRIBES.test(text));
}

/** Keeps what defines and runs Compositions, then the manifests and CRDs of the kinds that those name. */
async function readInUse(entries: readonly Unread[], refused: InputError[]): Promise<[string, string][]> {
  const kept: [string, string][] = [];
  let size = 0;
  const keep = (path: string, text: string): void => {
    size += text.length;
    if (kept.push([path, text]) > LIMITS.scenarioFiles)
      throw new InputError(`${TOO_MANY_FILES}; open a smaller folder`);
    if (size > LIMITS.scenarioBytes) throw new InputError(`${TOO_MANY_BYTES}; open a smaller folder`);
  };
  const kinds = new Map<Unread, Pick<Manifest, "group" | "kind">[]>();
  for await (const [entry, text] of textsOf(entries, refused)) {
    if (isEssential(entry.path, text)) keep(entry.path, text);
    else kinds.set(entry, structuredClone(manifestsIn(text).map(({ group, kind }) => ({ group, kind }))));
  }
  const isNamed = namedIn(kept.flatMap(([path, text]) => (isCode(path) || DEFINES.test(text) ? [text] : [])));
  const wanted = [...kinds].flatMap(([entry, held]) => (held.some(isNamed) ? [entry] : []));
  for await (const [entry, text] of textsOf(wanted, [])) {
    const isBundle = text.length > MB && !kinds.get(entry)?.every(isNamed);
    // Another name, so that a part of a file is never saved over the whole.
    if (isBundle) keep(`${entry.path}.in-use.yaml`, joined(manifestsIn(text).filter(isNamed)));
    else keep(entry.path, text);
  }
  return kept;
}

/** The text files of a folder. Of one that is past the limits, only what its examples can need. */
export async function readEntries(given: readonly Unread[]): Promise<ReadFiles> {
  const all = (await withoutUnusedModels(given)).filter(({ refusal }) => refusal === undefined);
  const isSmall = (entries: readonly Unread[]): boolean => fits(entries, LIMITS.scenarioFiles, LIMITS.scenarioBytes);
  const entries = isSmall(all)
    ? all
    : all.filter((entry) => matters(entry) && (!isSetAside(entry.path) || entry.path.includes(UP_MODELS)));
  const huge = entries.find(({ size }) => size > LIMITS.fileBytes);
  if (huge) throw new InputError(`${huge.path} is larger than the limit of ${LIMITS.fileBytes / MB} MB for one file`);
  if (!fits(entries, LIMITS.folderFiles, LIMITS.folderBytes)) throw new InputError(FOLDER_TOO_LARGE);

  const refused: InputError[] = [];
  const texts: [string, string][] = isSmall(entries) ? [] : await readInUse(entries, refused);
  for await (const [{ path }, text] of textsOf(isSmall(entries) ? entries : [], refused)) texts.push([path, text]);
  if (texts.length === 0 && all.length > 0)
    throw isSmall(all) && refused[0]
      ? refused[0]
      : new InputError(`${all.length > LIMITS.scenarioFiles ? TOO_MANY_FILES : TOO_MANY_BYTES}; open a smaller folder`);

  const links = given.filter(({ refusal }) => refusal !== undefined);
  const left = isSmall(all) ? 0 : all.length - texts.length;
  // A picture's name is enough, and must not hide a manifest's.
  const refusedPaths = refused.map(({ range }) => range?.file ?? "");
  const notText = [
    ...refusedPaths.filter((path) => matters({ path })),
    ...refusedPaths.filter((path) => !matters({ path })).map(baseName),
  ];
  const notes = [
    left > 0 && `Skipped ${withCommas(left)} files that no example can need, to stay within the limits.`,
    notText.length > 0 && `Skipped files that are not UTF-8 text: ${listed(notText)}.`,
    ...[...new Set(links.map(({ refusal }) => refusal))].map(
      (why) => `Skipped ${listed(links.flatMap(({ path, refusal }) => (refusal === why ? [path] : [])))}: ${why}.`,
    ),
  ];
  const standIns = links.filter(matters).map(({ path, refusal = "" }): [string, string] => [path, unreadText(refusal)]);
  return { files: new Map([...texts, ...standIns]), notes: notes.filter((note) => note !== false) };
}

export const FOLDER_TOO_LARGE = `the folder has more than the limit of ${withCommas(LIMITS.folderFiles)} files or ${withCommas(LIMITS.folderBytes / MB)} MB to search; open a smaller folder`;

/** A dropped folder and a repository's ZIP both put one folder around everything. */
function unwrapped(entries: readonly Unread[]): readonly Unread[] {
  const top = /^[^/]+\//.exec(entries[0]?.path ?? "")?.[0];
  if (top === undefined || top === "cue.mod/" || !entries.every(({ path }) => path.startsWith(top))) return entries;
  return entries.map((entry) => ({ ...entry, path: entry.path.slice(top.length) }));
}

/** As `readEntries`, for a stranger's names. */
export async function readMany(given: readonly Unread[]): Promise<ReadFiles> {
  const safe = given
    .filter(({ path }) => !isJunk(path))
    .map((entry) => ({ ...entry, path: safePath(entry.path).normalize("NFC") }));
  const paths = new Set<string>();
  const repeated = safe.find(({ path }) => paths.has(path) || !paths.add(path));
  if (repeated) throw new InputError(`there are two files named ${JSON.stringify(repeated.path)}`);
  const { files, notes } = await readEntries(unwrapped(safe));
  if (files.size === 0) throw new InputError(["there are no files to import.", ...notes].join(" ").replace(/\.$/, ""));
  return { files: collectFiles(files), notes };
}
