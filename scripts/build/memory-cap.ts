const HEADER_BYTES = 8;
const MEMORY_SECTION = 5;
const PAGE_BYTES = 65_536;

function readNumber(bytes: Uint8Array, start: number): { value: number; end: number } {
  let value = 0;
  for (let at = start; at < bytes.length; at++) {
    const byte = bytes[at] ?? 0;
    value += (byte & 0x7f) * 2 ** (7 * (at - start));
    if (byte < 0x80) return { value, end: at + 1 };
  }
  throw new Error("the binary ends in the middle of a number");
}

function writeNumber(value: number): number[] {
  return value < 0x80 ? [value] : [(value & 0x7f) | 0x80, ...writeNumber(value >>> 7)];
}

/** Gives a binary's memory a maximum, for which Go's linker has no flag. */
export function capMemory(binary: Uint8Array, limitBytes: number): Buffer {
  for (let at = HEADER_BYTES; at < binary.length; ) {
    const size = readNumber(binary, at + 1);
    const next = size.end + size.value;
    if (binary[at] === MEMORY_SECTION) {
      // The section holds the count of memories (1), whether a maximum follows, and the minimum.
      const minimum = readNumber(binary, size.end + 2).value;
      const body = [1, 1, ...writeNumber(minimum), ...writeNumber(limitBytes / PAGE_BYTES)];
      const section = Uint8Array.from([MEMORY_SECTION, ...writeNumber(body.length), ...body]);
      return Buffer.concat([binary.subarray(0, at), section, binary.subarray(next)]);
    }
    at = next;
  }
  throw new Error("the binary has no memory section");
}
