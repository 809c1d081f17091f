import { signed, sized, unsigned, withSection } from "./encoding.ts";
import { type GoFunction, LABEL_LOCAL, type Piece, parseGoFunction } from "./go-function.ts";
import { EMPTY, OP } from "./instructions.ts";
import { holds, type Jump, jumpsOf, type Region, regionsOf } from "./regions.ts";

/**
 * Turns the jumps that Go sends through a table (see go-function.ts) into branches and loops, which an engine can
 * optimise. A table remains only for a goroutine that resumes, and for a jump into the middle of a loop.
 */
export function withDirectJumps(binary: Uint8Array): Buffer {
  return withSection(binary, "code", (content) => {
    const bodies = Array.from({ length: content.number() }, () => {
      const body = content.sized();
      const parsed = parseGoFunction(body);
      return sized(parsed ? new FunctionWriter(parsed).write() : body);
    });
    return Buffer.concat([Uint8Array.from(unsigned(bodies.length)), ...bodies]);
  });
}

/** The label that means "from the top", to a function and to each of its loops. */
const TOP = 0;

class FunctionWriter {
  readonly #function: GoFunction;
  readonly #jumps: readonly Jump[];
  readonly #targets: ReadonlySet<number>;
  readonly #out: number[] = [];
  /** Innermost last. A branch to a block arrives before its region; a branch to a loop, at its top. */
  readonly #open: { readonly op: number; readonly region: Region }[] = [];

  constructor(parsed: GoFunction) {
    this.#function = parsed;
    this.#jumps = jumpsOf(parsed);
    this.#targets = new Set(this.#jumps.map(({ to }) => to));
  }

  write(): Buffer {
    const { head, tail, segments } = this.#function;
    this.#writeParts({ first: 0, last: segments.length - 1, parts: regionsOf(segments.length, this.#jumps) });
    return Buffer.concat([head, Uint8Array.from(this.#out), tail]);
  }

  #writeParts(whole: Region): void {
    const { parts = [] } = whole;
    const entered = new Set(this.#jumps.filter(({ from }) => !holds(whole, from)).map(({ to }) => to));
    const isEntry = (segment: number): boolean =>
      segment > whole.first &&
      holds(whole, segment) &&
      (entered.has(segment) || this.#function.segments[segment]?.resumable === true);
    const isBranchedTo = (part: Region): boolean =>
      part === parts[0] || part.parts !== undefined || this.#targets.has(part.first) || isEntry(part.first);

    for (const part of parts.filter(isBranchedTo).reverse()) this.#begin(OP.block, part);
    this.#writeTable(isEntry);
    for (const part of parts) {
      if (part.parts && part !== parts[0]) this.#setLabel(TOP);
      if (isBranchedTo(part)) this.#end();
      if (part.parts) {
        this.#begin(OP.loop, part);
        this.#writeParts(part);
        this.#end();
      } else for (const piece of this.#function.segments[part.first]?.pieces ?? []) this.#writePiece(piece);
    }
  }

  /** Branches by the label to an entry, or else to the first part. The test for the top is cheaper than the table. */
  #writeTable(isEntry: (segment: number) => boolean): void {
    const { table } = this.#function;
    const [low, high] = [table.findIndex(isEntry), table.findLastIndex(isEntry)];
    if (low < 0) return;
    this.#out.push(OP.localGet, LABEL_LOCAL, OP.i32Eqz, OP.brIf, 0);
    this.#out.push(OP.localGet, LABEL_LOCAL, OP.i32Const, ...signed(low), OP.i32Sub);
    this.#out.push(OP.brTable, ...unsigned(high - low + 1));
    for (const segment of table.slice(low, high + 1))
      this.#out.push(...unsigned(isEntry(segment) ? this.#depthOf(segment) : 0));
    this.#out.push(0);
  }

  #writePiece(piece: Piece): void {
    if (piece.kind === "code") for (const byte of piece.bytes) this.#out.push(byte);
    else if (piece.kind === "unwind") this.#out.push(OP.brIf, ...unsigned(piece.depth + this.#open.length));
    else {
      const depth = this.#depthOf(piece.to);
      const arrival = this.#open.at(-1 - depth)?.region;
      if (arrival?.parts) this.#setLabel(arrival.first === piece.to ? TOP : piece.label);
      this.#out.push(OP.br, ...unsigned(piece.depth + depth));
    }
  }

  #depthOf(segment: number): number {
    const index = this.#open.findLastIndex(({ op, region }) =>
      op === OP.loop ? region.first === segment : holds(region, segment),
    );
    return this.#open.length - 1 - index;
  }

  #setLabel(label: number): void {
    this.#out.push(OP.i32Const, ...signed(label), OP.localSet, LABEL_LOCAL);
  }

  #begin(op: number, region: Region): void {
    this.#out.push(op, EMPTY);
    this.#open.push({ op, region });
  }

  #end(): void {
    this.#out.push(OP.end);
    this.#open.pop();
  }
}
