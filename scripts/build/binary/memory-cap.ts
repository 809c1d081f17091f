import { unsigned, withSection } from "./encoding.ts";

const PAGE_BYTES = 65_536;

/** Gives a binary's memory a maximum, for which Go's linker has no flag. */
export function capMemory(binary: Uint8Array, limitBytes: number): Buffer {
  return withSection(binary, "memory", (content) => {
    // The section holds the count of memories (1), whether a maximum follows, and the minimum.
    content.at = 2;
    return Uint8Array.from([1, 1, ...unsigned(content.number()), ...unsigned(limitBytes / PAGE_BYTES)]);
  });
}
