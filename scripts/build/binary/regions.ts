import type { GoFunction } from "./go-function.ts";

/** A run of a function's segments. */
interface Span {
  readonly first: number;
  readonly last: number;
}

/** A single segment, or a loop and the regions that it is made of. */
export interface Region extends Span {
  readonly parts?: readonly Region[];
}

export interface Jump {
  readonly from: number;
  readonly to: number;
}

export const holds = ({ first, last }: Span, segment: number): boolean => first <= segment && segment <= last;

export function jumpsOf({ segments }: GoFunction): Jump[] {
  return segments.flatMap(({ pieces }, from) =>
    pieces.flatMap((piece) => (piece.kind === "jump" ? [{ from, to: piece.to }] : [])),
  );
}

/** A loop reaches from the target of backward jumps to the last of them, and on to the end of any loop that starts in it. */
export function regionsOf(segments: number, jumps: readonly Jump[]): Region[] {
  const lastJumpBack = new Map(jumps.filter(({ from, to }) => to <= from).map(({ from, to }) => [to, from]));
  function between(first: number, last: number): Region[] {
    const regions: Region[] = [];
    for (let at = first; at <= last; at = (regions.at(-1)?.last ?? at) + 1) {
      const end = lastJumpBack.get(at);
      if (end === undefined) regions.push({ first: at, last: at });
      else {
        const parts = [{ first: at, last: at }, ...between(at + 1, end)];
        regions.push({ first: at, last: parts.at(-1)?.last ?? end, parts });
      }
    }
    return regions;
  }
  return between(0, segments - 1);
}
