import { LIMITS } from "../../kube/limits.ts";
import { compareBytes } from "../../kube/order.ts";
import { type Files, InputError } from "../../kube/source.ts";
import { cleanText } from "../../kube/text.ts";
import { collectFiles } from "../collect.ts";
import { runnerOfLoose } from "../implied-composition.ts";
import { findModules } from "../modules.ts";
import { isDataFile } from "../paths.ts";
import { withoutGenerated } from "../sharing/generated.ts";
import { decodeLink, isLink, type Shared } from "../sharing/link.ts";
import { filesFromTxtar, parseTxtar } from "../txtar.ts";
import type { Unread } from "../unread.ts";
import { fromCuefnCase, isCuefnCase } from "./cuefn-case.ts";
import { readMany } from "./folder-import.ts";
import { readInspectorLog } from "./inspector-calls.ts";
import { INSPECTOR_FILE, isInspectorLog } from "./inspector-log.ts";
import { pastedFiles } from "./pasted.ts";

export interface Imported {
  readonly files: Files;
  /** What was skipped or converted, a sentence each. */
  readonly notes: readonly string[];
  /** Set for a link, which also pins a world, a version and a selection. */
  readonly link?: Shared;
  /** They came in a link, a ZIP or a txtar archive, as other people's files do. */
  readonly packed?: true;
  /** A cuefn case, or loose files or text with no Composition and no code, which are most likely meant for the open scenario. */
  readonly partial?: true;
}

function finished(files: Files, notes: readonly string[] = []): Imported {
  const runs =
    findModules(files).length > 0 ||
    [...files].some(([path, text]) => runnerOfLoose(path) || /\bkind"?: *["']?Composition\b/.test(text));
  return { files, notes, ...(!runs && { partial: true }) };
}

/** The links in "Copy as issue" Markdown, a chat message or a shortcut file. */
function linkIn(text: string): string | undefined {
  if (isLink(text)) return text;
  return /^(?:\[[^\]\n]*\]\(|(?:\[InternetShortcut\]\s*)?URL=|[^\n:#]{0,200}:? )(https?:\/\/[^\s#]*#v\d+\.[\w.-]*)/.exec(
    text.trimStart(),
  )?.[1];
}

/** A link, an inspector's log or a txtar archive. Undefined for other text. */
async function importArchive(text: string, path: string): Promise<Imported | undefined> {
  const url = isDataFile(path) ? undefined : linkIn(text);
  if (url !== undefined) {
    const link = await decodeLink(url);
    return { files: link.files, notes: [], link, packed: true };
  }
  if (isInspectorLog(text))
    return { files: new Map([[INSPECTOR_FILE, text]]), notes: readInspectorLog(text).omissions };
  if (!path.endsWith(".txtar") && (isDataFile(path) || parseTxtar(cleanText(text)).sections.length === 0))
    return undefined;
  const files = filesFromTxtar(text, path || "archive");
  if (files.size === 0) throw new InputError("the archive holds no files");
  if (!isCuefnCase(files)) return { files, notes: [], packed: true };
  const notes = ["This is a cuefn test case, which needs its CUE module beside it."];
  return { files: fromCuefnCase(files), notes, packed: true, partial: true };
}

/** A cuefn module keeps its XRs in its test cases. One dropped beside the module wins over those in tests/. */
function withCuefnCase(files: Files, notes: readonly string[]): Imported {
  const paths = [...files.keys()].filter((path) => /^[^/]+\.txtar$|(?:^|\/)tests\/[^/]+\.txtar$/.test(path));
  const [path] = paths.sort((a, b) => Number(a.includes("/")) - Number(b.includes("/")) || compareBytes(a, b));
  const hasObjects = [...files].some(([each, text]) => isDataFile(each) && /^"?kind"?:/m.test(text));
  if (path === undefined || hasObjects || findModules(files).length === 0) return finished(files, notes);
  const sections = filesFromTxtar(files.get(path) ?? "", path);
  if (!isCuefnCase(sections)) return finished(files, notes);
  return finished(new Map([...files, ...fromCuefnCase(sections)]), [
    ...notes,
    `The XR and its surroundings are those of the test case ${path}.`,
  ]);
}

function isZip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x50 && bytes[1] === 0x4b && (bytes[2] === 3 || bytes[2] === 5);
}

/** Dropped or picked things: files, a folder's files with their paths, a ZIP, or a file that holds what `importText` reads. */
export async function importFiles(
  items: readonly (Unread | { readonly path: string; readonly bytes: Uint8Array })[],
): Promise<Imported> {
  const given = items.map((item) =>
    "bytes" in item ? { path: item.path, size: item.bytes.length, read: () => item.bytes } : item,
  );
  const only =
    given.length === 1 && given[0] && given[0].size <= LIMITS.folderBytes ? await given[0].read() : undefined;
  const zipped = only && isZip(only) ? await (await import("./zip.ts")).listZip(only) : undefined;
  const { files, notes } = await readMany(zipped ?? given);
  const [[path, text] = ["", ""]] = files;
  const archive = files.size === 1 ? await importArchive(text, path) : undefined;
  if (archive) return archive;
  const { partial, ...whole } = withCuefnCase(withoutGenerated(files), notes);
  if (zipped) return { ...whole, packed: true };
  return partial && given.every((each) => !each.path.includes("/")) ? { ...whole, partial } : whole;
}

/** Pasted text: a link, a txtar archive, an inspector's log, YAML or JSON objects, or code. */
export async function importText(text: string): Promise<Imported> {
  if (text.trim() === "") throw new InputError("there is nothing to import");
  return (await importArchive(text, "")) ?? finished(collectFiles(pastedFiles(cleanText(text))));
}
