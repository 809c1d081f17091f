import { type Crumb, type Difference, differences } from "../../kube/differences.ts";
import type { Json } from "../../kube/json.ts";
import type { Line, Sign } from "./line.ts";
import { fieldLines, yamlKey, yamlLines } from "./yaml-lines.ts";

const CONTEXT_LINES = 2;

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

/** For text of several lines: the stretch that changed, with a little of what is around it. */
function* textDiffLines(before: string, after: string, lead: string): Generator<Line> {
  const [old, now] = [before.split("\n"), after.split("\n")];
  const shorter = Math.min(old.length, now.length);
  let start = 0;
  while (start < shorter && old[start] === now[start]) start++;
  let end = 0;
  while (end < shorter - start && old.at(-1 - end) === now.at(-1 - end)) end++;
  for (const text of now.slice(Math.max(0, start - CONTEXT_LINES), start)) yield { lead, text };
  for (const text of old.slice(start, old.length - end)) yield { lead, text, sign: "removed" };
  for (const text of now.slice(start, now.length - end)) yield { lead, text, sign: "added" };
  for (const text of now.slice(now.length - end).slice(0, CONTEXT_LINES)) yield { lead, text };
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
