import { execFile } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { LRUCache } from "lru-cache";
import { LIMITS } from "../../kube/limits.ts";
import type { Files } from "../../kube/source.ts";
import { chartOf, HELM_CHOICE, HELM_ERROR, HELM_NOTE, HELM_VALUES, helmOutput } from "../../scenario/charts.ts";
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

/** Without helm on the PATH there is no output. */
async function helmTemplate(copy: string, values?: string): Promise<Output> {
  const args = ["template", "./chart", ...(values === undefined ? [] : ["--values", `./chart/${values}`])];
  try {
    const options = { cwd: copy, timeout: LIMITS.runSeconds * 1000, maxBuffer: LIMITS.scenarioBytes };
    return byTemplate((await promisify(execFile)("helm", args, options)).stdout);
  } catch (error) {
    if (!(error instanceof Error) || !("cmd" in error)) throw error;
    if ("code" in error && error.code === "ENOENT") return [];
    const said = "stderr" in error && String(error.stderr).split("\n\nUse --debug")[0]?.trim();
    return [[HELM_ERROR, (said || error.message).replace(/^Error: /m, "")]];
  }
}

/** Helm splits `--values` at commas and fetches what looks like a URL, so a name here has only plain characters. */
const OTHER_VALUES = /^(?:(?:ci|envs?|environments?|values)\/[\w./-]+|[\w.-]+values[\w.-]*|values[\w.-]+)\.ya?ml$/;
const MOST_VALUES_TRIED = 5;

/** A chart may require values that only its files for each environment give. */
async function withSomeValues(copy: string, paths: readonly string[]): Promise<Output> {
  if (paths.includes(HELM_VALUES)) return helmTemplate(copy, HELM_VALUES);
  const plain = await helmTemplate(copy);
  const isRefused = plain.some(([path, text]) => path === HELM_ERROR && /^(?:execution error|template:)/.test(text));
  for (const values of isRefused ? paths.filter((path) => OTHER_VALUES.test(path)).slice(0, MOST_VALUES_TRIED) : []) {
    const output = await helmTemplate(copy, values);
    const choice = `The chart does not render with its default values, so ${values} was used. To choose, write ${HELM_VALUES} beside its Chart.yaml.`;
    if (output.some(([path]) => path === HELM_NOTE)) return [...output, [HELM_CHOICE, choice]];
  }
  return plain;
}

/** Helm runs on a copy, because it would follow a link out of the folder, and fetch any address that values.schema.json names. */
async function render(chart: string): Promise<Output> {
  const copy = mkdtempSync(join(tmpdir(), "fixpoint-chart-"));
  try {
    const paths = listFolder(chart).filter((each) => baseName(each) !== "values.schema.json");
    for (const path of paths) {
      mkdirSync(dirname(join(copy, "chart", path)), { recursive: true });
      copyFileSync(join(chart, path), join(copy, "chart", path));
    }
    return await withSomeValues(copy, paths);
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

/** The files of a folder on disk, with what the user's own helm makes of its charts. */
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
