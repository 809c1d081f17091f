// Go compiles every function to one shape, so that a goroutine can resume in the middle of it:
//
//   locals; copy the stack pointer
//   block (left to switch goroutines; only if there are calls)
//     loop
//       block × n; br_table on local 0; end
//       segment 0; end; segment 1; end; … segment n-1
//     end
//   …
//
// Each jump between segments sets local 0 to a label, and goes round the loop and through the table.
import { Reader } from "./encoding.ts";
import { type Instruction, OP, readInstruction } from "./instructions.ts";

export const LABEL_LOCAL = 0;
const STACK_POINTER_LOCAL = 1;

/** `depth` counts the blocks of the segment's own that are open. */
export type Piece =
  | { readonly kind: "code"; readonly bytes: Uint8Array }
  | { readonly kind: "jump"; readonly to: number; readonly label: number; readonly depth: number }
  | { readonly kind: "unwind"; readonly depth: number };

export interface Segment {
  readonly pieces: Piece[];
  /** Whether the runtime may start the function here. */
  resumable: boolean;
}

export interface GoFunction {
  /** What stands before and after the loop. */
  readonly head: Uint8Array;
  readonly tail: Uint8Array;
  /** The segment of each label. */
  readonly table: readonly number[];
  readonly segments: readonly Segment[];
}

/** Undefined for a function with no jumps, or of any other shape: assembly, or what a later Go may emit. */
export function parseGoFunction(body: Uint8Array): GoFunction | undefined {
  const reader = new Reader(body);
  for (let groups = reader.number(); groups > 0; groups--) {
    reader.number();
    reader.byte();
  }
  const take = (op: number, operand?: number): boolean => {
    const start = reader.at;
    const instruction = readInstruction(reader);
    if (instruction?.op === op && (operand === undefined || operand === instruction.operand)) return true;
    reader.at = start;
    return false;
  };
  if (!take(OP.globalGet, 0) || !take(OP.localSet, STACK_POINTER_LOCAL)) return undefined;
  take(OP.block);
  const head = body.subarray(0, reader.at);
  if (!take(OP.loop)) return undefined;
  let count = 0;
  while (take(OP.block)) count++;
  if (!take(OP.localGet, LABEL_LOCAL) || reader.byte() !== OP.brTable) return undefined;
  const table = Array.from({ length: reader.number() + 1 }, () => reader.number());
  if (!take(OP.end)) return undefined;

  const segments: Segment[] = [];
  let resumable = true;
  while (segments.length < count) {
    const segment = readSegment(reader, table, count - 1 - segments.length);
    if (!segment) return undefined;
    const { pieces, calls, usesRegisters } = segment;
    // A goroutine resumes after a call, or, when it recovers from a panic, at a bare call of `deferreturn`.
    segments.push({ pieces, resumable: resumable || (calls && !usesRegisters) });
    resumable = calls;
  }
  return { head, tail: body.subarray(reader.at), table, segments };
}

function readSegment(
  reader: Reader,
  table: readonly number[],
  blocksLeft: number,
): { pieces: Piece[]; calls: boolean; usesRegisters: boolean } | undefined {
  const pieces: Piece[] = [];
  let [depth, copied, calls, usesRegisters] = [0, reader.at, false, false];
  let [label, set]: (Instruction | undefined)[] = [];
  const cut = (start: number, piece?: Piece): void => {
    pieces.push({ kind: "code", bytes: reader.bytes.subarray(copied, start) }, ...(piece ? [piece] : []));
    copied = reader.at;
  };
  for (;;) {
    const instruction = readInstruction(reader);
    if (!instruction) return undefined;
    const { op, operand, start } = instruction;
    if (op === OP.end && depth === 0) {
      cut(start);
      return { pieces, calls, usesRegisters };
    }
    if (op === OP.block || op === OP.loop || op === OP.if) depth++;
    else if (op === OP.end) depth--;
    else if (op === OP.call || op === OP.callIndirect) calls = true;
    else if (op === OP.localGet) usesRegisters ||= operand > STACK_POINTER_LOCAL;
    else if (op === OP.brIf && operand === depth + blocksLeft + 1) cut(start, { kind: "unwind", depth });
    else if (op === OP.br && operand === depth + blocksLeft && label?.op === OP.i32Const && set?.op === OP.localSet) {
      const to = table[Math.min(label.operand, table.length - 1)] ?? 0;
      cut(label.start, { kind: "jump", to, label: label.operand, depth });
    } else if (op === OP.brTable || ((op === OP.br || op === OP.brIf) && operand >= depth)) return undefined;
    [label, set] = [set, instruction];
  }
}
