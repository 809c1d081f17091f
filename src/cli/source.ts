import { readFileSync, statSync } from "node:fs";
import { basename, relative, resolve } from "node:path";
import { type Files, InputError } from "../kube/source.ts";
import { chartOf, HELM_CHOICE, helmOutput, isHelmOutput } from "../scenario/charts.ts";
import type { ReadFiles } from "../scenario/imports/folder-import.ts";
import { folderOf, inFolder, joinPath } from "../scenario/paths.ts";
import type { Overrides } from "../scenario/scenario.ts";
import { decodeLink, isLink } from "../scenario/sharing/link.ts";
import { readRepository, withCrds } from "./disk/repository.ts";
import { noteForeignSource } from "./kcl-consent.ts";
import { tell } from "./terminal/output.ts";

export interface Source {
  readonly files: Files;
  /** What a link pins, and the example that `--xr` or the link chooses. */
  readonly pinned: Overrides;
  /** A folder is the user's own. A link or an archive is a stranger's, and never chooses an address. */
  readonly isFolder: boolean;
}

function statOf(path: string): ReturnType<typeof statSync> {
  try {
    return statSync(path);
  } catch {
    // A link is too long for a path, which is another error than a missing file.
    return undefined;
  }
}

export interface SourceFlags {
  /** Files or folders of CRDs to add. */
  readonly crds?: readonly string[];
  readonly xr?: string;
}

/** `--xr` may be relative to the source or to the working directory, and may name a chart's template. */
function exampleAt(xr: string, folder: string, files: Files): string {
  const spellings = [xr, relative(resolve(folder), resolve(xr))].flatMap((path) => joinPath("", path) ?? []);
  const rendered = spellings.flatMap((path) => {
    const chart = chartOf(path.replace(/[#@].*/, ""), files);
    return chart === undefined ? [] : [helmOutput(chart, path.slice(inFolder(chart, "").length))];
  });
  const exists = (id: string): boolean => files.has(id) || files.has(id.replace(/[#@].*/, ""));
  return [...rendered, ...spellings].find(exists) ?? xr;
}

async function open(source: string, crds: readonly string[]): Promise<Source & Partial<ReadFiles>> {
  const stats = statOf(source);
  if (stats?.isDirectory()) return { ...(await readRepository(source, crds)), pinned: {}, isFolder: true };
  noteForeignSource();
  if (!stats && !isLink(source))
    throw new InputError(`${source}: there is no such folder or file, and it is not a share link`);
  const entry = { path: basename(source), size: Number(stats?.size), read: () => readFileSync(source) };
  const imported = stats && (await (await import("../scenario/imports/import.ts")).importFiles([entry]));
  const link = imported ? imported.link : await decodeLink(source);
  const files = await withCrds(imported?.files ?? link?.files ?? new Map(), crds);
  const pinned = link ? { world: link.world, crossplane: link.crossplane, example: link.example } : {};
  return { files, notes: imported?.notes, pinned, isFolder: false };
}

/** Reads a command's SOURCE: a folder, a txtar or other archive, or a share link. Says what it skipped. */
export async function readSource(source: string, { crds = [], xr }: SourceFlags = {}): Promise<Source> {
  const { files, notes = [], pinned, isFolder } = await open(source, crds);
  for (const note of notes) tell(note);
  for (const [path, text] of isFolder ? files : [])
    if (isHelmOutput(path) && path.endsWith(`/${HELM_CHOICE}`))
      tell(`${inFolder(folderOf(folderOf(path)), "Chart.yaml")}: ${text}`);
  return { files, pinned: xr === undefined ? pinned : { ...pinned, example: exampleAt(xr, source, files) }, isFolder };
}
