import { LIMITS } from "../../kube/limits.ts";
import { InputError } from "../../kube/source.ts";
import { isJunk } from "../../scenario/paths.ts";
import { byteSize, count } from "../wording.ts";

/** A repository may hold pictures and binaries, which the import leaves out, so more is read than a scenario may have. */
const SLACK = 8;

interface Found {
  readonly path: string;
  readonly file: File;
}

// Chromium has no FileSystemFileEntry class to test against.
function isFileEntry(entry: FileSystemEntry): entry is FileSystemFileEntry {
  return entry.isFile;
}

function isFolderEntry(entry: FileSystemEntry): entry is FileSystemDirectoryEntry {
  return entry.isDirectory;
}

async function* walk(source: File | FileSystemEntry): AsyncGenerator<Found> {
  const path = source instanceof File ? source.webkitRelativePath || source.name : source.fullPath.slice(1);
  if (isJunk(path)) return;
  if (source instanceof File) yield { path, file: source };
  else if (isFileEntry(source)) yield { path, file: await new Promise((done, fail) => source.file(done, fail)) };
  else if (isFolderEntry(source)) {
    // A reader gives a folder's entries in batches, and then an empty one.
    const reader = source.createReader();
    const batch = () => new Promise<FileSystemEntry[]>((done, fail) => reader.readEntries(done, fail));
    for (let entries = await batch(); entries.length > 0; entries = await batch()) {
      for (const entry of entries) yield* walk(entry);
    }
  }
}

export async function readFiles(
  sources: readonly (File | FileSystemEntry)[],
): Promise<{ path: string; bytes: Uint8Array }[]> {
  const found: Found[] = [];
  let bytes = 0;
  for (const source of sources) {
    for await (const one of walk(source)) {
      bytes += one.file.size;
      if (found.push(one) > LIMITS.scenarioFiles * SLACK || bytes > LIMITS.scenarioBytes * SLACK) {
        const limit = `${count(LIMITS.scenarioFiles, "file")} and ${LIMITS.scenarioBytes / 2 ** 20} MB`;
        throw new InputError(
          `that is at least ${count(found.length, "file")} and ${byteSize(bytes)}, and a scenario is limited to ${limit}`,
        );
      }
    }
  }
  return Promise.all(found.map(async ({ path, file }) => ({ path, bytes: new Uint8Array(await file.arrayBuffer()) })));
}
