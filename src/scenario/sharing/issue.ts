import { languageOfFile } from "../../functions/registry.ts";
import { conditionOf } from "../../kube/conditions.ts";
import { formatDuration } from "../../kube/duration.ts";
import type { Files } from "../../kube/source.ts";
import { cleanText } from "../../kube/text.ts";
import { foldingKey } from "../../trace/summarize.ts";
import type { Reconcile, Trace } from "../../trace/trace.ts";
import { MOST_ISSUE_LENGTH } from "./link.ts";

export interface IssueParts {
  readonly url: string;
  /** As the link carries them: redacted, unless the user opted out. */
  readonly files: Files;
  /** A run of those same files, or why they have none. */
  readonly run: { readonly trace: Trace } | { readonly problem: string };
  /** Fixpoint's own version. */
  readonly version: string;
}

const MOST_ROWS = 20;

function syntaxOf(path: string): string | undefined {
  const language = languageOfFile(path);
  if (language) return language.highlighting.start === "yaml" ? "yaml" : language.id;
  return /\.ya?ml$/.test(path) ? "yaml" : path.endsWith(".json") ? "json" : undefined;
}

function backticksBeyond(text: string, least: number): string {
  return "`".repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least));
}

/** Users' text goes in a code span, where Markdown, HTML and @mentions mean nothing. */
function code(text: string): string {
  const line = text.replace(/[\s\p{Cc}]+/gu, " ").trim() || " ";
  const short = line.length > 400 ? `${line.slice(0, 400)}…` : line;
  const ticks = backticksBeyond(short, 1);
  return ticks.length > 1 ? `${ticks} ${short} ${ticks}` : ticks + short + ticks;
}

export function fenced(text: string, language = ""): string {
  const fence = backticksBeyond(text, 3);
  return `${fence}${language}\n${text}${text === "" || text.endsWith("\n") ? "" : "\n"}${fence}`;
}

function outcome({ error, composite, composed, deleted }: Reconcile): string {
  if (error) return `failed: ${code(error)}`;
  if (composite === null) return "the XR is gone";
  const ready = conditionOf(composite, "Ready")?.status;
  const parts = [
    `${Object.keys(composed).length} composed`,
    deleted.length > 0 && `deleted ${code(deleted.join(", "))}`,
    ready && code(`Ready=${ready}`),
  ];
  return parts.filter(Boolean).join(", ");
}

function passesOf({ steps }: Reconcile): string {
  const each = steps.map(
    ({ name, passes }) =>
      `${code(name)} ${passes.some(({ cached }) => cached) ? "cached" : `${passes.length} ${passes.length === 1 ? "pass" : "passes"}`}`,
  );
  return each.join(", ") || "no step ran";
}

function capped(lines: readonly string[]): string {
  const more = lines.length > MOST_ROWS ? [`and ${lines.length - MOST_ROWS} more`] : [];
  return [...lines.slice(0, MOST_ROWS), ...more].map((line) => `- ${line}`).join("\n");
}

/** A line for each run of reconciles that did the same. */
function reconcileLines(reconciles: readonly Reconcile[]): string[] {
  const runs: { first: Reconcile; count: number }[] = [];
  for (const reconcile of reconciles) {
    const run = runs.at(-1);
    if (run && run.first.xr === reconcile.xr && foldingKey(run.first) === foldingKey(reconcile)) run.count++;
    else runs.push({ first: reconcile, count: 1 });
  }
  return runs.map(({ first, count }) => {
    const times = count > 1 ? `, ${count} times` : "";
    return `${code(first.xr)} at ${formatDuration(first.at)}${times}: ${passesOf(first)}; ${outcome(first)}`;
  });
}

function report({ crossplane, world, reconciles, findings, cutShort }: Trace, version: string): string[] {
  const lines = findings.map(({ severity, code: name, message, file, line }) => {
    const place = file === undefined ? "" : ` at ${code(line === undefined ? file : `${file}:${line}`)}`;
    return `${severity} \`${name}\`${place}: ${code(message)}`;
  });
  return [
    `Fixpoint ${version}, simulating Crossplane ${crossplane} in the ${world} world.`,
    ...(reconciles.length > 0 ? ["### Passes", capped(reconcileLines(reconciles))] : []),
    ...(cutShort ? [`The run was cut short: ${code(cutShort.limit)}`] : []),
    ...(lines.length > 0 ? ["### Findings", capped(lines)] : []),
  ];
}

/** Markdown for a GitHub issue. Files, and then the link, are left out where the whole would not fit one. */
export function issueMarkdown({ url, files, run, version }: IssueParts): string {
  const body =
    "trace" in run ? report(run.trace, version) : [`Fixpoint ${version} cannot run these files: ${code(run.problem)}`];
  let room = MOST_ISSUE_LENGTH - body.join("\n\n").length - 500;
  const target = url.replace(/[\s<>()\\]/g, (c) => (c === "(" ? "%28" : c === ")" ? "%29" : encodeURIComponent(c)));
  const linkFits = target.length <= room;
  const link = linkFits
    ? `[Open this scenario in Fixpoint](${target})`
    : "The link is too long for an issue; attach the txtar file.";
  room -= link.length;
  const shown = [...files].flatMap(([path, text]) => {
    const section = `${code(path)}\n\n${fenced(cleanText(text), syntaxOf(path))}`;
    if (section.length + 2 > room) return [];
    room -= section.length + 2;
    return [section];
  });
  const missing = files.size - shown.length;
  const note =
    missing > 0
      ? [`${missing} of ${files.size} files did not fit here${linkFits ? "; the link has them all" : ""}.`]
      : [];
  return `${[link, ...body, "<details>\n<summary>Files</summary>", ...shown, ...note, "</details>"].join("\n\n")}\n`;
}
