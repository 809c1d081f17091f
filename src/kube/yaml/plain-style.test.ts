import { readdirSync, readFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import fc from "fast-check";
import { expect, it } from "vitest";
import { FUZZ, mutated } from "../../../test/scenario-samples.ts";
import { readPlainStyle } from "./plain-style.ts";
import { splitDocuments } from "./split.ts";
import { parseAnyStyle } from "./tree.ts";

const SAMPLES = [
  "# a\na: 1 # b\n\nc:\n  - d: 'it''s'\n    e:\n  - - -1\n    - \"x\\n\"\nf:\n- {g: [h, 2], i: j k}\n",
  "a:\n  b: |\n    one\n\n      two # c\n  # d\n  e: |- # f\n   x\ng: a long\n  folded one\nh: 'i\n  j'\n",
  '- a: http://b:1/#c\n  "d e": []\n- |\n  f\n- ~\n- g\n  h',
];

function check(text) {
  const root = readPlainStyle(text);
  if (root && !isDeepStrictEqual(root, parseAnyStyle(text).root)) expect(root, text).toEqual(parseAnyStyle(text).root);
  return root !== undefined;
}

it("reads nearly all recorded manifests, with the library's values and positions", () => {
  const folder = new URL("../../../test/recorded/cluster/", import.meta.url);
  const paths = readdirSync(folder, { recursive: true }).filter((path) => path.endsWith(".yaml"));
  const documents = paths.flatMap((path) => splitDocuments(readFileSync(new URL(path, folder), "utf8")));
  expect(documents.filter(({ text }) => check(text)).length / documents.length).toBeGreaterThan(0.9);
  expect(SAMPLES.every(check)).toBe(true);
});

it("never reads a damaged text other than as the library does", () => {
  const texts = fc.oneof(...SAMPLES.map(mutated)).filter((text) => !text.includes("\0"));
  fc.assert(
    fc.property(texts, (text) => void check(text)),
    { ...FUZZ, numRuns: 5 * FUZZ.numRuns },
  );
});
