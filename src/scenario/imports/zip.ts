import { Inflate } from "fflate";
import { InputError } from "../../kube/source.ts";
import type { Unread } from "./folder-import.ts";

const END_OF_DIRECTORY = 0x06054b50;
const END_OF_ZIP64_DIRECTORY = 0x06064b50;
const DIRECTORY_ENTRY = 0x02014b50;
const IN_ZIP64 = 0xffffffff;
const SYMBOLIC_LINK = 0o120000;
/** Deflate packs about 1,000 bytes into one at best, so a slice this size unpacks to 4 MB at most. */
const SLICE = 4096;

const CRC_TABLE = Int32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? (crc >>> 1) ^ 0xedb88320 : crc >>> 1;
  return crc;
});

function crc32(bytes: Uint8Array): number {
  return ~bytes.reduce((crc, byte) => (CRC_TABLE[(crc ^ byte) & 0xff] ?? 0) ^ (crc >>> 8), -1) >>> 0;
}

export function isZip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x50 && bytes[1] === 0x4b && (bytes[2] === 3 || bytes[2] === 5);
}

function damaged(cause: string): InputError {
  return new InputError(`the ZIP is damaged: ${cause}`);
}

/** Undefined for data that is not deflate, or is longer than `size`, which is found out without unpacking the rest. */
function inflate(packed: Uint8Array, size: number): Uint8Array | undefined {
  const bytes = new Uint8Array(size);
  let filled = 0;
  const inflater = new Inflate((part) => {
    bytes.set(part, filled);
    filled += part.length;
  });
  try {
    for (let at = 0; at < packed.length; at += SLICE)
      inflater.push(packed.subarray(at, at + SLICE), at + SLICE >= packed.length);
    return bytes;
  } catch {
    return undefined;
  }
}

/** macOS writes UTF-8 names without saying so, and older Windows writes code page 437. */
function nameOf(bytes: Uint8Array): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    const upper = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑ";
    return Array.from(bytes, (byte) => (byte < 0x80 ? String.fromCharCode(byte) : (upper[byte - 0x80] ?? "_"))).join(
      "",
    );
  }
}

/** The size, packed size and offset of the entry at `at`. Tools that write to a pipe put them in a ZIP64 field. */
function measures(view: DataView, at: number): number[] {
  let extra = at + 46 + view.getUint16(at + 28, true);
  const end = extra + view.getUint16(at + 30, true);
  while (extra < end && view.getUint16(extra, true) !== 1) extra += 4 + view.getUint16(extra + 2, true);
  let wide = 0;
  return [24, 20, 42]
    .map((field) => view.getUint32(at + field, true))
    .map((value) =>
      value === IN_ZIP64 && extra < end ? Number(view.getBigUint64(extra + 4 + 8 * wide++, true)) : value,
    );
}

function entryAt(zip: Uint8Array, view: DataView, at: number): Unread {
  const path = nameOf(zip.subarray(at + 46, at + 46 + view.getUint16(at + 28, true)));
  const [size = 0, packedSize = 0, offset = 0] = measures(view, at);
  const method = view.getUint16(at + 10, true);
  const read = (): Uint8Array => {
    const name = JSON.stringify(path);
    if (view.getUint16(at + 8, true) & 1)
      throw new InputError(`${name} in the ZIP is encrypted; unpack the ZIP and import the folder`);
    if (method !== 0 && method !== 8)
      throw new InputError(`${name} in the ZIP is not packed with deflate; unpack the ZIP and import the folder`);
    if (offset + 30 > zip.length) throw damaged(`${name} is missing`);
    const start = offset + 30 + view.getUint16(offset + 26, true) + view.getUint16(offset + 28, true);
    const packed = zip.subarray(start, start + packedSize);
    // Deflate adds little to data that it cannot shrink, so more than this is padding that only costs time.
    const bytes = packedSize > 2 * size + 1024 ? undefined : method === 0 ? packed : inflate(packed, size);
    if (bytes?.length !== size || crc32(bytes) !== view.getUint32(at + 16, true))
      throw damaged(`${name} does not match its size or checksum`);
    return bytes;
  };
  return { path, size, read };
}

/**
 * Lists a ZIP's files without unpacking any. The directory is read here because fflate's reader trusts declared sizes,
 * checks no checksums, and misreads the accented names that macOS writes.
 */
export function listZip(zip: Uint8Array): Unread[] {
  const view = new DataView(zip.buffer, zip.byteOffset, zip.byteLength);
  let end = zip.length - 22;
  while (end >= 0 && view.getUint32(end, true) !== END_OF_DIRECTORY) end = zip.length - end > 66_000 ? -1 : end - 1;
  if (end < 0) throw new InputError("the ZIP is cut off: its list of files is missing");
  const entries: Unread[] = [];
  try {
    let at = view.getUint32(end + 16, true);
    if (at === IN_ZIP64) at = Number(view.getBigUint64(Number(view.getBigUint64(end - 12, true)) + 48, true));
    if (at !== end && view.getUint32(at, true) !== DIRECTORY_ENTRY)
      throw damaged("its list of files is not where it says");
    while (view.getUint32(at, true) === DIRECTORY_ENTRY) {
      const entry = entryAt(zip, view, at);
      const isLink = (view.getUint16(at + 40, true) & 0o170000) === SYMBOLIC_LINK;
      if (!/[/\\]$/.test(entry.path))
        entries.push(isLink ? { ...entry, refusal: "it is a symbolic link in a ZIP; copy its target in" } : entry);
      at += 46 + view.getUint16(at + 28, true) + view.getUint16(at + 30, true) + view.getUint16(at + 32, true);
    }
    if (at !== end && view.getUint32(at, true) !== END_OF_ZIP64_DIRECTORY) throw damaged("its list of files is broken");
  } catch (error) {
    throw error instanceof RangeError ? damaged("its list of files points outside it") : error;
  }
  return entries;
}
