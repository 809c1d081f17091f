import { structuredPatch } from "diff";
import { type Crumb, type Difference, differences } from "../../kube/differences.ts";
import type { Json } from "../../kube/json.ts";
import type { Line, Sign } from "./line.ts";
import { fieldLines, yamlKey, yamlLines } from "./yaml-lines.ts";

const CONTEXT_LINES = 2;
const SIGNS: Partial<Record<string, Sign>> = { "+": "added", "-": "removed" };

function sameCrumb(a: Crumb | undefined, b: Crumb | undefined): boolean {
  return typeof a === "object" && typeof b === "object" ? a.index === b.index && a.name === b.name : a === b;
}

function crumbLine(crumb: Crumb, depth: number): Line {
  const lead = "  ".repeat(depth);
  if (typeof crumb === "string") return { lead, key: yamlKey(crumb) };
  return { lead: `${lead}- `, text: `# ${crumb.name ?? `item ${crumb.index}`}`, style: "comment" };
}

function* sideLines(value: Json | undefined, trail: readonly Crumb[], sign: Sign): Generator<Line> {
  if (value === undefined) return;
  const last = trail.at(-1);
  const lead = "  ".repeat(Math.max(0, trail.length - 1));
  const lines =
    typeof last === "string" ? fieldLines(last, value, lead, []) : yamlLines(value, last ? `${lead}- ` : lead);
  for (const line of lines) yield { ...line, sign };
}

/** Past this many added and removed lines, texts are shown as replaced whole, since matching them up is quadratic. */
const MOST_EDITS = 2000;

/** For text of several lines: each stretch that changed, with a little of what is around it. */
function* textDiffLines(before: string, after: string, lead: string): Generator<Line> {
  const options = { context: CONTEXT_LINES, maxEditLength: MOST_EDITS };
  const hunks = structuredPatch("", "", `${before}\n`, `${after}\n`, "", "", options)?.hunks;
  if (!hunks) {
    for (const text of before.split("\n")) yield { lead, text, sign: "removed" };
    for (const text of after.split("\n")) yield { lead, text, sign: "added" };
  }
  for (const [index, { lines }] of (hunks ?? []).entries()) {
    if (index > 0) yield { lead, text: "…", style: "comment" };
    for (const line of lines) yield { lead, text: line.slice(1), sign: SIGNS[line.charAt(0)] };
  }
}

function longTexts({ before, after }: Difference): [string, string] | undefined {
  if (typeof before !== "string" || typeof after !== "string") return undefined;
  return before.includes("\n") || after.includes("\n") ? [before, after] : undefined;
}

/** What changed, as YAML, under the keys that lead to it. */
export function* diffLines(before: Json | undefined, after: Json | undefined): Generator<Line> {
  let open: readonly Crumb[] = [];
  for (const difference of differences(before, after)) {
    const texts = longTexts(difference);
    const parents = texts ? difference.trail : difference.trail.slice(0, -1);
    let shared = 0;
    while (shared < parents.length && sameCrumb(parents[shared], open[shared])) shared++;
    for (const [depth, crumb] of parents.entries()) if (depth >= shared) yield crumbLine(crumb, depth);
    open = parents;
    if (texts) yield* textDiffLines(...texts, "  ".repeat(parents.length));
    else {
      yield* sideLines(difference.before, difference.trail, "removed");
      yield* sideLines(difference.after, difference.trail, "added");
    }
  }
}
