import { Reader, sized, unsigned, withSection } from "./encoding.ts";

/** Where Go gets each map's seed, and the place at which a loop over it starts. */
const SOURCES_OF_CHANCE = ["runtime.rand", "internal_runtime_maps.rand"];

// biome-ignore format: an instruction to a line
const RETURN_CONSTANT = Uint8Array.of(
  0,                                        // no locals
  0x23, 0,                                  // global.get SP
  0x42, 0x80, 0x80, 0x80, 0x80, 0x80, 0x20, // i64.const 2^40: loops start at the first entry, and it is not 0
  0x37, 3, 8,                               // i64.store, as the result
  0x23, 0, 0x41, 8, 0x6a, 0x24, 0,          // SP += 8, which pops the return address
  0x41, 0, 0x0b,                            // return, without unwinding
);

/**
 * Kubernetes lists an object's errors in the order of Go's maps, which is random, whereas the same files must give the
 * same trace. This fixes that order. It needs the names of the functions, which come last in the binary, and drops them.
 */
export function withFixedMapOrder(binary: Uint8Array): Buffer {
  const reader = new Reader(binary);
  let [start, last] = [0, new Reader(new Uint8Array())];
  for (reader.at = 8; !reader.done; ) {
    start = reader.at++;
    last = new Reader(reader.sized());
  }
  const text = (bytes: Uint8Array): string => Buffer.from(bytes).toString();
  if (text(last.sized()) !== "name") throw new Error("the binary has no names");
  last.byte();
  const list = new Reader(last.sized());
  const names = Array.from({ length: list.number() }, () => {
    list.number();
    return text(list.sized());
  });
  const absent = SOURCES_OF_CHANCE.find((name) => !names.includes(name));
  if (absent) throw new Error(`this release of Go has no function ${absent}`);

  return withSection(binary.subarray(0, start), "code", (content) => {
    const bodies = Array.from({ length: content.number() }, (_, i) => {
      const body = content.sized();
      return sized(SOURCES_OF_CHANCE.includes(names[i] ?? "") ? RETURN_CONSTANT : body);
    });
    return Buffer.concat([Uint8Array.from(unsigned(bodies.length)), ...bodies]);
  });
}
