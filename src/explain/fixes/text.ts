import type { Fix } from "../../trace/finding.ts";
import type { Line } from "../lines.ts";
import { isEscaped, replaceIn } from "./edits.ts";

/** Replaces a word that a line holds exactly once. `edges` is what may not be next to it. */
export function respell(line: Line | undefined, written: string, meant: string, edges = "[\\w./-]"): Fix[] {
  const pattern = new RegExp(`(?<!${edges})${written.replaceAll(/[^\w/-]/g, ".")}(?!${edges})`, "g");
  const [match, another] = line && written !== "" && !isEscaped(line) ? line.text.matchAll(pattern) : [];
  if (!line || !match || another) return [];
  return [{ title: `Change to ${meant}`, edits: [replaceIn(line, match.index, match[0].length, meant)] }];
}
