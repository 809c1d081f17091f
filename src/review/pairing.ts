import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import type { Files } from "../kube/source.ts";
import { exampleFiles } from "../scenario/example-files.ts";
import type { Example } from "../scenario/examples.ts";

/** An example as the baseline and the files each have it. */
export interface Pairing {
  /** As the files list it, or else as the baseline did. */
  readonly example: Example;
  /** Its id on each side that has it. */
  readonly before?: string;
  readonly after?: string;
  /** Stands for the edits that reach it, and is absent if none does. */
  readonly edits?: string;
  /** The files that it reads on either side. Reviewing it needs no others. */
  readonly paths?: readonly string[];
  /** A captured XR, which is tried under the Compositions of files that do not hold it. */
  readonly live?: true;
}

export interface Side {
  readonly files: Files;
  readonly examples: readonly Example[];
}

/** From the strictest, so that an example is still known when its files move, or when an edit breaks its XR. */
const LIKENESSES: readonly ((example: Example) => unknown)[] = [
  ({ id }) => id,
  ({ xr, kind, name, composition }) => [xr, kind, name, composition],
  ({ kind, name, composition }) => [kind, name, composition],
  ({ xr, kind, name }) => [xr, kind, name],
  ({ kind, name }) => [kind, name],
  ({ xr }) => xr,
];

function match(before: readonly Example[], after: readonly Example[]): Map<Example, Example> {
  const matches = new Map<Example, Example>();
  const left = new Set(before);
  for (const likeness of LIKENESSES) {
    const candidates = new Map([...left].reverse().map((each) => [JSON.stringify(likeness(each)), each]));
    for (const example of after.filter((each) => !matches.has(each))) {
      const old = candidates.get(JSON.stringify(likeness(example)));
      if (old && left.delete(old)) matches.set(example, old);
    }
  }
  return matches;
}

function editsBetween(before: Files, after: Files): Pick<Pairing, "edits" | "paths"> {
  const paths = [...new Set([...before.keys(), ...after.keys()])];
  const edits = paths.filter((path) => before.get(path) !== after.get(path)).map((path) => [path, after.get(path)]);
  return edits.length > 0 ? { edits: bytesToHex(sha256(utf8ToBytes(JSON.stringify(edits)))), paths } : {};
}

/** The examples of the files in their order, and then those that only the baseline has. */
export function pairExamples(before: Side, after: Side): Pairing[] {
  const matches = match(before.examples, after.examples);
  const kept = new Set(matches.values());
  const filesOf = ({ files }: Side, example?: Example): Files =>
    example ? exampleFiles(files, example.id) : new Map();
  const pairing = (example: Example, old?: Example, now?: Example): Pairing => ({
    example,
    before: old?.id,
    after: now?.id,
    ...editsBetween(filesOf(before, old), filesOf(after, now)),
  });
  return [
    ...after.examples.map((now) => pairing(now, matches.get(now), now)),
    ...before.examples.filter((old) => !kept.has(old)).map((old) => pairing(old, old)),
  ];
}
