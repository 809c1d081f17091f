import { diffLines } from "diff";
import { quote } from "../../../kube/go-string.ts";
import type { JsonObject } from "../../../kube/json.ts";
import { compareBytes } from "../../../kube/order.ts";
import type { Evaluator } from "../../../languages/evaluator.ts";
import type { TxtarSection } from "../../../scenario/txtar.ts";
import { marshalJson } from "../../sdk/go-value.ts";
import type { Output } from "../render.ts";

// Each check gives what is wrong, or undefined.

export function checkError({ text }: TxtarSection, result: Output | { readonly error: string }): string | undefined {
  if (!("error" in result)) {
    const names = Object.keys(result.resources).sort(compareBytes).join(", ");
    return `expected the render to fail, but it succeeded with resources [${names}]`;
  }
  const lines = text.split("\n").map((line) => line.trim());
  const missing = lines.filter((line) => !result.error.includes(line)).map((line) => quote(line));
  if (missing.length === 0) return undefined;
  return `render failed as expected, but the error does not contain [${missing.join(" ")}]:\n${result.error}`;
}

export function checkGolden({ text }: TxtarSection, golden: string): string | undefined {
  const [want, got] = [normalised(text), normalised(golden)];
  if (want === got) return undefined;
  const lines = diffLines(want, got).flatMap(({ value, added, removed }) => {
    const mark = added ? "+" : removed ? "-" : " ";
    return value
      .slice(0, -1)
      .split("\n")
      .map((line) => `${mark} ${line}`);
  });
  return ["golden mismatch (-want.yaml +rendered):", ...lines].join("\n");
}

function normalised(text: string): string {
  const lines = text.split(/\r?\n/);
  return `${lines.slice(0, lines.findLastIndex((line) => line !== "") + 1).join("\n")}\n`;
}

export function checkCue(
  { name, text, line }: TxtarSection,
  archiveName: string,
  document: JsonObject,
  evaluator: Evaluator,
): string | undefined {
  const mismatch = evaluator.call<{ stage: string; details: string } | null>("match", {
    file: `${archiveName}/${name}`,
    // Padded, so that CUE's line numbers are the archive's.
    source: "\n".repeat(line - 1) + text,
    json: marshalJson(document),
  });
  if (!mismatch) return undefined;
  if (mismatch.stage === "compile") return `cannot compile want.cue:\n${mismatch.details}`;
  // A position without a file is in the rendered JSON, which nobody sees.
  return mismatch.details.replace(/^ *\d+:\d+\n/gm, "");
}
