import { execFile } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { LRUCache } from "lru-cache";
import { LIMITS } from "../../kube/limits.ts";
import type { Files } from "../../kube/source.ts";
import { chartOf, HELM_ERROR, HELM_NOTE, helmOutput } from "../../scenario/charts.ts";
import { findExamples } from "../../scenario/examples.ts";
import { baseName, isSetAside, isWithin, safePath } from "../../scenario/paths.ts";
import { listFolder } from "./read.ts";

type Output = readonly (readonly [path: string, text: string])[];

const NOTE =
  "This folder holds what `helm template` made of the chart. It is not on disk: edit the chart's templates.\n";

/** `serve` reads the folder at every save. */
const rendered = new LRUCache<string, Output>({
  maxSize: LIMITS.scenarioBytes,
  sizeCalculation: (_, key) => key.length,
});

/** Helm heads each document with the template that it came from, below the chart's name. */
function byTemplate(printed: string): Output {
  const files = new Map<string, string>();
  const [, ...parts] = printed.split(/^---\n# Source: [^/\n]+\/(.+)\n/m);
  for (let at = 0; at < parts.length; at += 2) {
    const path = safePath(parts[at] ?? "").replace(/(?<!\.ya?ml|\.json)$/, ".yaml");
    files.set(path, files.has(path) ? `${files.get(path)}---\n${parts[at + 1]}` : (parts[at + 1] ?? ""));
  }
  return [...files, [HELM_NOTE, NOTE]];
}

/**
 * Helm runs on a copy, because it would follow a link out of the folder, and fetch any address that
 * values.schema.json names. Without helm on the PATH there is no output.
 */
async function render(chart: string): Promise<Output> {
  const copy = mkdtempSync(join(tmpdir(), "fixpoint-chart-"));
  try {
    for (const path of listFolder(chart).filter((each) => baseName(each) !== "values.schema.json")) {
      mkdirSync(dirname(join(copy, "chart", path)), { recursive: true });
      copyFileSync(join(chart, path), join(copy, "chart", path));
    }
    const options = { cwd: copy, timeout: LIMITS.runSeconds * 1000, maxBuffer: LIMITS.scenarioBytes };
    return byTemplate((await promisify(execFile)("helm", ["template", "./chart"], options)).stdout);
  } catch (error) {
    if (!(error instanceof Error) || !("cmd" in error)) throw error;
    if ("code" in error && error.code === "ENOENT") return [];
    const said = "stderr" in error && String(error.stderr).split("\n\nUse --debug")[0]?.trim();
    return [[HELM_ERROR, (said || error.message).replace(/^Error: /m, "")]];
  } finally {
    rmSync(copy, { recursive: true, force: true });
  }
}

/** The charts that hold a Crossplane object or an example. */
function chartsIn(files: Files): string[] {
  const charts = new Set([...files.keys()].flatMap((path) => (isSetAside(path) ? [] : (chartOf(path, files) ?? []))));
  const marked = [...files].flatMap(([path, text]) =>
    /(?:apiextensions|ops|pkg)\.crossplane\.io/.test(text) ? [path] : [],
  );
  const paths = [...marked, ...findExamples(files).map(({ xr }) => xr)];
  return [...charts].filter((chart) => paths.some((path) => isWithin(path, chart)));
}

/** The files of a folder on disk, with what the user's own helm makes of its charts and their default values. */
export async function withCharts(folder: string, files: Files): Promise<Files> {
  const all = new Map(files);
  for (const chart of chartsIn(files)) {
    const key = JSON.stringify([folder, [...files].filter(([path]) => isWithin(path, chart))]);
    const output = rendered.get(key) ?? (await render(join(folder, chart)));
    if (output.some(([path]) => path === HELM_NOTE)) rendered.set(key, output);
    for (const [path, text] of output) all.set(helmOutput(chart, path), text);
  }
  return all;
}
