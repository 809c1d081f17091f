import type { Reader } from "./encoding.ts";

export const OP = {
  block: 0x02,
  loop: 0x03,
  if: 0x04,
  end: 0x0b,
  br: 0x0c,
  brIf: 0x0d,
  brTable: 0x0e,
  call: 0x10,
  callIndirect: 0x11,
  localGet: 0x20,
  localSet: 0x21,
  globalGet: 0x23,
  i32Const: 0x41,
  i32Eqz: 0x45,
  i32Sub: 0x6b,
  extended: 0xfc,
} as const;

/** The type of a block that takes and gives nothing. */
export const EMPTY = 0x40;

export interface Instruction {
  readonly op: number;
  /** The first operand, if it is a number. */
  readonly operand: number;
  readonly start: number;
}

/** From the first opcode to the last, how many numbers follow. These are all the opcodes that Go emits. */
const OPERANDS = [
  [0x00, 0x01, 0],
  [0x02, 0x04, 1],
  [0x05, 0x05, 0],
  [0x0b, 0x0b, 0],
  [0x0c, 0x0e, 1],
  [0x0f, 0x0f, 0],
  [0x10, 0x10, 1],
  [0x11, 0x11, 2],
  [0x1a, 0x1b, 0],
  [0x20, 0x24, 1],
  [0x28, 0x3e, 2],
  [0x3f, 0x42, 1],
  [0x43, 0xc4, 0],
  [0xfc, 0xfc, 1],
] as const;
const COUNTS = Array.from({ length: 256 }, (_, op) => OPERANDS.find(([first, last]) => first <= op && op <= last)?.[2]);
const FLOAT_BYTES: Record<number, number> = { 67: 4, 68: 8 };
/** `memory.copy` and `memory.fill` name their memories. */
const EXTENDED_OPERANDS: Record<number, number> = { 10: 2, 11: 1 };

/** Undefined for an opcode that is not in the table. */
export function readInstruction(reader: Reader): Instruction | undefined {
  const start = reader.at;
  const op = reader.byte();
  const count = COUNTS[op];
  if (count === undefined) return undefined;
  const operand = count > 0 ? reader.number() : 0;
  let more = count - 1;
  if (op === OP.brTable) more = operand + 1;
  if (op === OP.extended) more = EXTENDED_OPERANDS[operand] ?? 0;
  for (; more > 0; more--) reader.number();
  reader.at += FLOAT_BYTES[op] ?? 0;
  return { op, operand, start };
}
