import fc from "fast-check";
import { expect, test } from "vitest";
import { withDirectJumps } from "./direct-jumps.ts";
import { signed, sized, unsigned } from "./encoding.ts";

const [PATH, FUEL] = [2, 3];
const LABELS_PER_SEGMENT = 3;
const constant = (value) => [0x41, ...signed(value)];
const section = (id, bytes) => [id, ...sized(Uint8Array.from(bytes))];
const ifThen = (body) => [0x04, 0x40, ...body, 0x0b];

/** A function in Go's shape. It returns a hash of the segments that it passed through, or 1 if a call made it unwind. */
function binaryOf(segments) {
  const written = segments.flatMap(({ to, bit, calls }, index) => {
    const toLoop = segments.length - 1 - index;
    const jump = (depth) => [
      ...[...constant((to % segments.length) * LABELS_PER_SEGMENT), 0x21, 0],
      ...[0x0c, ...unsigned(toLoop + depth)],
    ];
    const record = [0x20, PATH, ...constant(31), 0x6c, ...constant(index + 2), 0x6a, 0x21, PATH];
    const tire = [0x20, FUEL, ...constant(1), 0x6a, 0x22, FUEL, ...constant(60), 0x4b, ...ifThen([0x20, PATH, 0x0f])];
    const call = [0x20, PATH, 0x10, 0, 0x0d, ...unsigned(toLoop + 1)];
    const branch = bit === 0 ? jump(0) : [0x20, PATH, ...constant(1 << bit), 0x71, ...ifThen(jump(1))];
    return [...record, ...tire, ...(calls ? call : branch), ...(toLoop === 0 ? [0x20, PATH, 0x0f] : []), 0x0b];
  });
  const table = segments.flatMap((_, index) => Array(LABELS_PER_SEGMENT).fill(index));
  const body = [
    ...[1, 3, 0x7f, 0x23, 0, 0x21, 1, 0x02, 0x40, 0x03, 0x40],
    ...segments.flatMap(() => [0x02, 0x40]),
    ...[0x20, 0, 0x0e, ...unsigned(table.length - 1), ...table, 0x0b],
    ...[...written, 0x00, 0x0b, ...constant(1), 0x0b],
  ];
  const unwindsRarely = [0, 0x20, 0, ...constant(101), 0x70, 0x45, 0x0b];
  return Uint8Array.from([
    ...[0, 0x61, 0x73, 0x6d, 1, 0, 0, 0],
    ...section(1, [1, 0x60, 1, 0x7f, 1, 0x7f]),
    ...section(3, [2, 0, 0]),
    ...section(6, [1, 0x7f, 1, ...constant(0), 0x0b]),
    ...section(7, [1, 1, 0x66, 0, 1]),
    ...section(10, [2, ...sized(Uint8Array.from(unwindsRarely)), ...sized(Uint8Array.from(body))]),
  ]);
}

const functionOf = (binary) => new WebAssembly.Instance(new WebAssembly.Module(binary)).exports.f;

test("any tangle of jumps takes the same path, from the top and from after each call", () => {
  const segment = fc.record({ to: fc.nat(100), bit: fc.nat(8), calls: fc.nat(3).map((n) => n === 0) });
  fc.assert(
    fc.property(fc.array(segment, { minLength: 1, maxLength: 40, size: "max" }), (segments) => {
      const binary = binaryOf(segments);
      const direct = withDirectJumps(binary);
      expect(direct.equals(binary)).toBe(false);
      const labels = segments.flatMap((_, index) =>
        index === 0 || segments[index - 1].calls ? [index * LABELS_PER_SEGMENT, index * LABELS_PER_SEGMENT + 1] : [],
      );
      expect(labels.map(functionOf(direct))).toEqual(labels.map(functionOf(binary)));
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("a function with an opcode that Go does not emit is left as it is", () => {
  const binary = binaryOf([{ to: 0, bit: 1, calls: false }]);
  binary[binary.indexOf(0x6c)] = 0xfd;
  expect(withDirectJumps(binary).equals(binary)).toBe(true);
});
