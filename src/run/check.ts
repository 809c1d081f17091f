import { type Json, type JsonObject, mapValues } from "../kube/json.ts";
import type { Files } from "../kube/source.ts";
import { run } from "../run.ts";
import type { Overrides, Problem } from "../scenario/scenario.ts";
import { secretValues } from "../scenario/sharing/redact.ts";
import { secretMask } from "../scenario/sharing/secret-copies.ts";
import type { Finding } from "../trace/finding.ts";
import { type Outcome, outcomeOf } from "../trace/outcome.ts";
import type { Trace } from "../trace/trace.ts";
import type { Host } from "./host.ts";
import { problemOf } from "./problem.ts";

/** How one example went, without its trace. */
export type Checked = { readonly problem: Problem } | (Outcome & { readonly findings: readonly Finding[] });

/** A finding with nothing of a secret in its texts. Its fixes are left out, since they quote the files. */
export function masked({ fixes: _, cell: __, ...finding }: Finding, mask: (text: string) => string): Finding {
  const { message, snippet, candidates } = finding;
  return {
    ...finding,
    message: mask(message),
    ...(snippet && { snippet: mask(snippet) }),
    ...(candidates && { candidates: candidates.map((each) => ({ ...each, differs: mask(each.differs) })) }),
  };
}

/** The Secrets and connection details that a run made, which are in no file. */
function secretsMade({ reconciles }: Trace): Files {
  const secrets = new Set<JsonObject>();
  const addDetails = (data: Record<string, string> | undefined): void => {
    if (data) secrets.add({ apiVersion: "v1", kind: "Secret", data: mapValues(data, (value): Json => value) });
  };
  for (const { steps, composed } of reconciles) {
    const desired = steps.flatMap(({ passes }) => passes.at(-1)?.response?.desired ?? []);
    const resources = desired.flatMap((each) => [each.composite ?? {}, ...Object.values(each.resources ?? {})]);
    for (const { connectionDetails } of resources) addDetails(connectionDetails);
    for (const object of [...resources.map(({ resource }) => resource), ...Object.values(composed)])
      if (object?.kind === "Secret" || object?.kind === "Object") secrets.add(object);
  }
  return new Map(
    [...new Set([...secrets].map((each) => JSON.stringify(each)))].map((text, at) => [`${at}.json`, text]),
  );
}

/** Runs an example to its end. The values of the Secrets that it made are masked; those in files are the caller's to mask. */
export async function check(files: Files, host: Host, overrides: Overrides): Promise<Checked> {
  let trace: Trace;
  try {
    trace = await run(files, { ...host, drawsNoGraph: true }, overrides);
  } catch (error) {
    return { problem: problemOf(error) };
  }
  const outcome = outcomeOf(trace);
  const mask = secretMask(secretValues(secretsMade(trace)));
  const findings = trace.findings.map((finding) => masked(finding, mask));
  return { ...outcome, ...(outcome.message && { message: mask(outcome.message) }), findings };
}
