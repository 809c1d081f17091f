import type { Files } from "../kube/source.ts";
import { inFolder } from "./paths.ts";
import { foldersUpFrom } from "./places.ts";

/** The command line adds what `helm template` prints to a chart's files, in this folder. It is never on disk. */
const OUTPUT = "helm-output";

export function helmOutput(chart: string, path: string): string {
  return inFolder(chart, `${OUTPUT}/${path}`);
}

/** One of these is in the output folder of every chart that helm was run on. */
export const HELM_NOTE = "README.txt";
export const HELM_ERROR = "error.txt";

/** Says which values file was chosen, if the chart's own values would not do. */
export const HELM_CHOICE = "values.txt";
/** The values that a chart is rendered with, if it has this file. */
export const HELM_VALUES = "fixpoint-values.yaml";

export function isHelmOutput(path: string): boolean {
  return `/${path}`.includes(`/${OUTPUT}/`);
}

/** The template that a rendered file came from. */
export function templateOf(output: string): string {
  return `/${output}`.replace(`/${OUTPUT}/`, "/").slice(1);
}

/** The folder of the outermost chart that has this file among its templates, or those of its subcharts. */
export function chartOf(path: string, files: Files): string | undefined {
  if (!path.includes("templates/")) return undefined;
  const isOwner = (folder: string): boolean =>
    files.has(inFolder(folder, "Chart.yaml")) &&
    /^(?:charts\/[^/]+\/)*templates\//.test(path.slice(inFolder(folder, "").length));
  return foldersUpFrom(path).findLast(isOwner);
}

/** Why a chart's templates cannot be read, and what to do. */
export function unrenderedChart(chart: string, files: Files): string {
  const failure = files.get(helmOutput(chart, HELM_ERROR))?.trim();
  if (failure)
    return `helm could not render the chart in ${chart || "."}: ${failure}\nAny values that it needs go in ${inFolder(chart, HELM_VALUES)}.`;
  return `this is a Helm template that has not been rendered. With helm on the PATH, \`fixpoint check\` and \`fixpoint serve\` render a chart in a folder; or run \`helm template\` on ${chart || "the chart"} and use its output`;
}
