import {
  ERR_ENCRYPTED,
  ERR_EOCDR_NOT_FOUND,
  ERR_UNSUPPORTED_COMPRESSION,
  type FileEntry,
  Uint8ArrayReader,
  ZipReader,
} from "@zip.js/zip.js/lib/zip-core.js";
import { InputError } from "../../kube/source.ts";
import type { Unread } from "../unread.ts";

const [FILE_TYPE, SYMBOLIC_LINK] = [0o170000, 0o120000];

function causeOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

async function unpack(entry: FileEntry): Promise<Uint8Array> {
  try {
    return new Uint8Array(await entry.arrayBuffer());
  } catch (error) {
    const [name, advice] = [JSON.stringify(entry.filename), "unpack the ZIP and import the folder"];
    if (causeOf(error) === ERR_ENCRYPTED) throw new InputError(`${name} in the ZIP is encrypted; ${advice}`);
    if (causeOf(error) === ERR_UNSUPPORTED_COMPRESSION)
      throw new InputError(`${name} in the ZIP is not packed with deflate; ${advice}`);
    throw new InputError(`the ZIP is damaged: ${name} does not match its size or checksum`);
  }
}

/** Lists a ZIP's files without unpacking any. Unpacking one stops at the size that it declares. */
export async function listZip(zip: Uint8Array): Promise<Unread[]> {
  // Names are checked where those of a folder are.
  const options = { checkSignature: true, useWebWorkers: false, filenameValidation: "tolerant" } as const;
  const entries = await new ZipReader(new Uint8ArrayReader(zip), options).getEntries().catch((error: unknown) => {
    const isCutOff = causeOf(error) === ERR_EOCDR_NOT_FOUND;
    throw new InputError(
      isCutOff ? "the ZIP is cut off: its list of files is missing" : `the ZIP is damaged: ${causeOf(error)}`,
    );
  });
  return entries.flatMap((entry): Unread[] => {
    if (entry.directory || entry.filename.endsWith("\\")) return [];
    const isLink = ((entry.externalFileAttributes >>> 16) & FILE_TYPE) === SYMBOLIC_LINK;
    const refusal = isLink ? "it is a symbolic link in a ZIP; copy its target in" : undefined;
    return [{ path: entry.filename, size: entry.uncompressedSize, read: () => unpack(entry), refusal }];
  });
}
