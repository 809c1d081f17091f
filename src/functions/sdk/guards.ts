import type { SourceRange } from "../../kube/source.ts";
import type { Awaited, Read, Withheld } from "../../trace/notes.ts";

/** A condition or loop that stands before a resource that was not produced. */
export interface Guard {
  readonly text: string;
  readonly range?: SourceRange;
  /** It is known to have let nothing through, whatever is known of its parts. */
  readonly closed: boolean;
  /** The conditions that must all hold. `holds` is absent where that cannot be told. */
  readonly parts: readonly { readonly holds?: boolean; readonly reads: readonly Read[] }[];
}

/** A value that whoever wrote the XR chose, so that no amount of waiting changes it. */
export function isChosen({ from, path: [top] }: Read): boolean {
  return from === "xr" && top !== undefined && top !== "status";
}

/** What the guards before a resource wait for. One part that the XR turns off outweighs all that merely wait. */
export function heldBy(guards: readonly Guard[]): Pick<Withheld, "waitsFor" | "switchedOff"> {
  const waitsFor: Awaited[] = [];
  for (const { text, range, closed, parts } of guards) {
    const failing = parts.filter(({ holds }) => holds === false);
    const suspects = failing.length > 0 || !closed ? failing : parts.filter(({ holds }) => holds === undefined);
    const chosen = suspects.filter(({ reads }) => reads.every(isChosen));
    if (chosen.length > 0 && (failing.length > 0 || chosen.length === suspects.length)) {
      return {
        waitsFor: awaitedOf(
          text,
          range,
          chosen.flatMap(({ reads }) => reads),
        ),
        switchedOff: true,
      };
    }
    if (closed || suspects.length > 0)
      waitsFor.push(
        ...awaitedOf(
          text,
          range,
          suspects.flatMap(({ reads }) => reads),
        ),
      );
  }
  return { waitsFor };
}

/** One entry for each value of a composed resource that an expression reads, or one for the expression alone. */
export function awaitedOf(text: string, range: SourceRange | undefined, all: readonly Read[]): Awaited[] {
  const reads = deepest(all);
  const composed = reads.flatMap(({ from, name, path }) => {
    if (name === undefined || (from !== "resource" && from !== "connection")) return [];
    return [{ name, path: from === "resource" ? path : [] }];
  });
  return composed.length > 0
    ? composed.map((resource) => ({ text, range, resource, reads }))
    : [{ text, range, reads }];
}

/** Without repeats, and without a value that is read only on the way to one inside it. */
function deepest(reads: readonly Read[]): Read[] {
  const leadsTo = (outer: Read, inner: Read): boolean =>
    outer.from === inner.from && outer.name === inner.name && outer.path.every((step, i) => step === inner.path[i]);
  return reads.filter(
    (read, index) =>
      !reads.some((other, at) => leadsTo(read, other) && (other.path.length > read.path.length || at < index)),
  );
}
