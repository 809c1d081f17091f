import type { Files } from "../../kube/source.ts";
import { cleanText } from "../../kube/text.ts";
import type { Rendered } from "../../run/render.ts";
import { diffText, type Outcome } from "./outcome.ts";

export const GOLDEN_OUTPUT = "expected/render.yaml";
export const GOLDEN_ERROR = "expected/error.txt";

function documents(text: string): string[] {
  return `${cleanText(text).trimEnd()}\n`.split(/^(?=---\n)/m);
}

const isOfKind = (document: string, kind: string): boolean =>
  document.startsWith("---\napiVersion: render.crossplane.io/") && document.includes(`\nkind: ${kind}\n`);

/**
 * Events come in no fixed order upstream, so they are sorted. A golden file made without `-r` or `-c` has no events or
 * context, and then they are not compared.
 */
function comparable(text: string, golden: readonly string[]): string {
  const all = documents(text);
  const ofKind = (kind: string): string[] =>
    golden.some((document) => isOfKind(document, kind)) ? all.filter((document) => isOfKind(document, kind)) : [];
  const objects = all.filter((document) => !isOfKind(document, "Result") && !isOfKind(document, "Context"));
  return [...objects, ...ofKind("Result").sort(), ...ofKind("Context")].join("");
}

/** Upstream wraps a failure in words about its engine, which ours lacks. The cause is what must be the same. */
function sameFailure(golden: string, failure: string): boolean {
  const words = (text: string): string => text.replaceAll(/\s+/g, " ").trim();
  const cause = words(failure).replace(/^.*?cannot compose resources: /, "");
  return words(golden) !== "" && (words(golden).includes(cause) || words(failure).includes(words(golden)));
}

function difference(files: Files, rendered: Rendered): string | undefined {
  const error = files.get(GOLDEN_ERROR);
  if ("failure" in rendered) {
    const place = rendered.range ? `${rendered.range.file}:${rendered.range.line}: ` : "";
    if (error === undefined) return `it fails: ${place}${rendered.failure}`;
    return sameFailure(error, rendered.failure) ? undefined : diffText(GOLDEN_ERROR, error, `${rendered.failure}\n`);
  }
  if (error !== undefined) return `it renders, but ${GOLDEN_ERROR} expects it to fail`;
  const output = files.get(GOLDEN_OUTPUT);
  if (output === undefined) return `it has no ${GOLDEN_OUTPUT}. Run with --update to write one`;
  const [want, got] = [comparable(output, documents(output)), comparable(rendered.output, documents(output))];
  return want === got ? undefined : diffText(GOLDEN_OUTPUT, want, got);
}

/** Judges what a scenario rendered against its `expected/`. An update never turns a case that rendered into one that fails. */
export function judge(name: string, files: Files, rendered: Rendered, update: boolean): Outcome {
  const detail = difference(files, rendered);
  if (detail === undefined) return { name, status: "PASS" };
  if (update && "output" in rendered) {
    return { name, status: "UPDATE", writes: new Map([[GOLDEN_OUTPUT, rendered.output]]), removes: GOLDEN_ERROR };
  }
  if (update && "failure" in rendered && files.has(GOLDEN_ERROR)) {
    return { name, status: "UPDATE", writes: new Map([[GOLDEN_ERROR, `${rendered.failure}\n`]]) };
  }
  return { name, status: "FAIL", detail };
}
