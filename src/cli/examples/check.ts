import type { Files, SourceRange } from "../../kube/source.ts";
import { type Checked, masked } from "../../run/check.ts";
import { problemOf, ScenarioError } from "../../run/problem.ts";
import { loadExampleFiles } from "../../scenario/example-files.ts";
import type { Example } from "../../scenario/examples.ts";
import type { Overrides } from "../../scenario/scenario.ts";
import { secretValues } from "../../scenario/sharing/redact.ts";
import { secretMask } from "../../scenario/sharing/secret-copies.ts";
import type { Finding } from "../../trace/finding.ts";
import type { Outcome } from "../../trace/outcome.ts";
import { type Addresses, withAnnotated } from "../grpc/addresses.ts";
import type { Source } from "../source.ts";
import type { Evaluation } from "../supervision.ts";
import { fileOnDisk, placeOnDisk } from "./chart-places.ts";
import { inParallel } from "./pool.ts";

/** One example in the output of `check --json`. Programs read it, so fields are only ever added. */
export interface CheckRow {
  /** What `--xr` takes. */
  readonly id: string;
  readonly xr: string;
  readonly line: number;
  readonly name: string;
  readonly composition: string | null;
  readonly status: Outcome["status"] | "cannot-run";
  readonly resources: number;
  /** How many of the resources had no schema to be checked against. */
  readonly unchecked: number;
  readonly findings: readonly Finding[];
  /** Empty if it is ready. */
  readonly message: string;
}

export interface CheckOptions {
  readonly overrides: Overrides;
  readonly addresses: Addresses;
  onProgress?(done: number): void;
  /** Hears the files that each example reads. */
  onLoaded?(files: Files): void;
}

/** A worker gets only the example's own files, so that the work grows no faster than the repository. */
async function checkOne(
  evaluation: Evaluation,
  source: Source,
  { id }: Example,
  options: CheckOptions,
): Promise<Checked> {
  const overrides = { ...options.overrides, example: id };
  let files: Files;
  let { addresses } = options;
  try {
    files = loadExampleFiles(source.files, overrides);
    options.onLoaded?.(files);
    if (source.isFolder) addresses = await withAnnotated(addresses, files);
  } catch (error) {
    return { problem: problemOf(error) };
  }
  try {
    return (await evaluation.perform({ type: "check", overrides }, files, addresses)).checked;
  } catch (error) {
    if (!(error instanceof ScenarioError)) throw error;
    return { status: "failed", resources: 0, unchecked: 0, findings: [], message: error.problem.message };
  }
}

function rowOf(example: Example, checked: Checked, files: Files, mask: (text: string) => string): CheckRow {
  const xr = fileOnDisk(example.xr, files);
  const about = {
    id: xr + example.id.slice(example.xr.length),
    xr,
    line: placeOnDisk({ file: example.xr, line: example.line }, files).line,
    name: example.name,
    composition: example.composition === undefined ? null : fileOnDisk(example.composition, files),
  };
  if ("problem" in checked) {
    const { message, range } = checked.problem;
    const place: SourceRange | undefined = range && placeOnDisk(range, files);
    const text = `${place ? `${place.file}:${place.line}: ` : ""}${mask(message)}`;
    return { ...about, status: "cannot-run", resources: 0, unchecked: 0, findings: [], message: text };
  }
  const { status, resources, unchecked, message = "" } = checked;
  const findings = checked.findings.map((finding) => placeOnDisk(masked(finding, mask), files));
  return { ...about, status, resources, unchecked, findings, message: mask(message) };
}

/** Runs examples to their end, side by side. No row holds a secret value. */
export async function checkExamples(
  source: Source,
  examples: readonly Example[],
  options: CheckOptions,
): Promise<CheckRow[]> {
  let mask: ((text: string) => string) | undefined;
  const maskOnDemand = (text: string): string => {
    if (text !== "") mask ??= secretMask(secretValues(source.files));
    return mask?.(text) ?? text;
  };
  const rowFor = async (evaluation: Evaluation, example: Example): Promise<CheckRow> =>
    rowOf(example, await checkOne(evaluation, source, example, options), source.files, maskOnDemand);
  return inParallel(examples, rowFor, options.onProgress);
}
