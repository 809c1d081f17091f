import { LIMITS } from "../../kube/limits.ts";
import { InputError } from "../../kube/source.ts";
import { FOLDER_TOO_LARGE } from "../../scenario/imports/folder-import.ts";
import { isJunk } from "../../scenario/paths.ts";
import type { Unread } from "../../scenario/unread.ts";

/** Asking for a picked file's size holds up the page until the disk has answered. */
const FILES_A_TASK = 50;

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

/** Lists what was dropped. A repository may hold much that no example needs, so nothing is read yet. */
export async function readFiles(sources: readonly (File | FileSystemEntry)[]): Promise<Unread[]> {
  const found: Unread[] = [];
  for (const source of sources) {
    for await (const { path, file } of walk(source)) {
      const read = async (): Promise<Uint8Array> => new Uint8Array(await file.arrayBuffer());
      if (found.push({ path, size: file.size, read }) > LIMITS.folderFiles) throw new InputError(FOLDER_TOO_LARGE);
      if (found.length % FILES_A_TASK === 0) await new Promise((resolve) => setTimeout(resolve));
    }
  }
  return found;
}
