import { compareBytes } from "../kube/order.ts";
import { type Files, InputError } from "../kube/source.ts";

const JUNK =
  /(?:^|\/)(?:\.git|\.hg|\.svn|\.idea|\.terraform|\.venv|node_modules|__MACOSX|__pycache__|\.DS_Store|Thumbs\.db|\._[^/]*)(?:\/|$)/i;

/** Whether a path is, or is inside, something that tools leave in a folder and no scenario needs. */
export function isJunk(path: string): boolean {
  return JUNK.test(path.replaceAll("\\", "/"));
}

function faultIn(path: string, segments: readonly string[]): string | undefined {
  if (/^(?:[/\\]|[a-zA-Z]:)/.test(path)) return "it is absolute";
  if (/[\p{Cc}\u2028\u2029]/u.test(path)) return "it has a control character";
  // Windows ignores spaces and further dots at the end of a name.
  if (segments.some((segment) => /^\.\.[. ]*$/.test(segment))) return 'it leaves its folder through ".."';
  if (segments.some((segment) => /^\.git[. ]*$/i.test(segment))) return "it is inside a .git folder";
  if (segments.length === 0) return "it is empty";
  return path.length > 1024 ? "it is longer than 1,024 characters" : undefined;
}

/** A path in its one spelling: relative, with `/` between folders. Throws an InputError for one that could escape. */
export function safePath(path: string): string {
  const segments = path.split(/[/\\]/).filter((segment) => segment !== "" && segment !== ".");
  const fault = faultIn(path, segments);
  if (fault) throw new InputError(`the path ${JSON.stringify(path.slice(0, 200))} is refused: ${fault}`);
  return segments.join("/");
}

/** The folder that holds a path. The top of the scenario is the empty string. */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** Whether `path` is the file or folder `place`, or is somewhere inside it. */
export function isWithin(path: string, place: string): boolean {
  return place === "" || path === place || (path.startsWith(place) && path[place.length] === "/");
}

/** The folders that hold a path, nearest first, without the top. */
export function foldersAbove(path: string): string[] {
  const folders: string[] = [];
  for (let folder = folderOf(path); folder !== ""; folder = folderOf(folder)) folders.push(folder);
  return folders;
}

/** The files at or under a place, in byte order. */
export function filesWithin(files: Files, place: string): string[] {
  return files.has(place) ? [place] : [...files.keys()].filter((path) => isWithin(path, place)).sort(compareBytes);
}

export function isDataFile(path: string): boolean {
  return /\.(?:ya?ml|json)$/i.test(path);
}

/** Golden output and dot-names are never taken for input. */
export function isSetAside(path: string): boolean {
  return /(?:^|\/)(?:\.|expected[/.])/.test(path);
}

/** A path written relative to a folder, as a path from the top. Undefined if it leaves the top. */
export function joinPath(folder: string, relative: string): string | undefined {
  const segments: string[] = [];
  for (const segment of `${folder}/${relative}`.split(/[/\\]/)) {
    if (segment === ".." && segments.pop() === undefined) return undefined;
    if (!["", ".", ".."].includes(segment)) segments.push(segment);
  }
  return segments.join("/");
}

export function inFolder(folder: string, name: string): string {
  return folder === "" ? name : `${folder}/${name}`;
}

/** A file's name without its extension. */
export function stemOf(path: string): string {
  return baseName(path).replace(/\.[^.]*$/, "");
}
