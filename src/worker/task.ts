import { implementationOf } from "../functions/binding.ts";
import { builtInNamed } from "../functions/registry.ts";
import type { CaseFile, CaseMode, CaseResult } from "../functions/test-cases.ts";
import type { Files } from "../kube/source.ts";
import type { Pairing } from "../review/pairing.ts";
import type { Review } from "../review/review.ts";
import type { Checked } from "../run/check.ts";
import type { Host } from "../run/host.ts";
import type { examplePaths } from "../run/listing.ts";
import type { Rendered, RenderOptions } from "../run/render.ts";
import type { Example } from "../scenario/examples.ts";
import type { Overrides } from "../scenario/scenario.ts";
import type { DownloadRequest, LinkRequest, OutgoingDownload, OutgoingLink } from "../scenario/sharing/outgoing.ts";
import { type ExampleResult, resultOfTrace } from "../trace/example-result.ts";
import { filesReceived, type SentFiles } from "./wire.ts";

/** Work other than a trace that runs users' code, and so needs a supervisor. */
export type Task =
  | { readonly type: "render"; readonly options: RenderOptions }
  | { readonly type: "test-case"; readonly file: CaseFile; readonly mode: CaseMode }
  | { readonly type: "share"; readonly request: LinkRequest & DownloadRequest }
  | { readonly type: "check"; readonly overrides: Overrides }
  | { readonly type: "pairings"; readonly baseline: SentFiles; readonly live: boolean }
  | { readonly type: "review"; readonly baseline: SentFiles; readonly pairing: Pairing; readonly overrides: Overrides }
  | { readonly type: "review-under"; readonly other: Overrides }
  | { readonly type: "record-kcl"; readonly overrides: Overrides }
  | { readonly type: "examples" }
  | { readonly type: "example-paths" }
  | { readonly type: "example-result"; readonly overrides: Overrides };

export type TaskResult =
  | { readonly type: "render"; readonly rendered: Rendered }
  | { readonly type: "test-case"; readonly result: CaseResult }
  | { readonly type: "share"; readonly link: OutgoingLink; readonly download: OutgoingDownload }
  | { readonly type: "check"; readonly checked: Checked }
  | { readonly type: "pairings"; readonly pairings: readonly Pairing[] }
  | { readonly type: "review"; readonly review: Review }
  | { readonly type: "review-under"; readonly review: Review }
  | { readonly type: "record-kcl"; readonly recording: Files }
  | { readonly type: "examples"; readonly examples: readonly Example[] }
  | { readonly type: "example-paths"; readonly paths: ReturnType<typeof examplePaths> }
  | { readonly type: "example-result"; readonly result: ExampleResult };

// Each task loads its own code, so that a cold command reads no more than it runs.
const listing = (): Promise<typeof import("../run/listing.ts")> => import("../run/listing.ts");
const reviews = (): Promise<typeof import("../run/review.ts")> => import("../run/review.ts");

export async function perform(task: Task, files: Files, host: Host): Promise<TaskResult> {
  if (task.type === "render") {
    const { render } = await import("../run/render.ts");
    return { type: task.type, rendered: await render(files, host, task.options) };
  }
  if (task.type === "check") {
    const { check } = await import("../run/check.ts");
    return { type: task.type, checked: await check(files, host, task.overrides) };
  }
  if (task.type === "pairings")
    return {
      type: task.type,
      pairings: (await reviews()).pairings(filesReceived(task.baseline, files), files, task.live),
    };
  if (task.type === "review") {
    const baseline = filesReceived(task.baseline, files);
    return {
      type: task.type,
      review: await (await reviews()).reviewExample(baseline, files, task.pairing, task.overrides, host),
    };
  }
  if (task.type === "review-under")
    return { type: task.type, review: await (await reviews()).reviewUnder(files, task.other, host) };
  if (task.type === "examples") return { type: task.type, examples: (await listing()).listedExamples(files) };
  if (task.type === "example-paths") return { type: task.type, paths: (await listing()).examplePaths(files) };
  if (task.type === "example-result") {
    const { run } = await import("../run.ts");
    return { type: task.type, result: resultOfTrace(await run(files, host, task.overrides)) };
  }
  if (task.type === "record-kcl") {
    const { recordKcl } = await import("../run/record-kcl.ts");
    return { type: task.type, recording: await recordKcl(files, host, task.overrides) };
  }
  if (task.type === "share") {
    const { outgoingLink, outgoingDownload } = await import("../scenario/sharing/outgoing.ts");
    return {
      type: task.type,
      link: outgoingLink(files, task.request),
      download: outgoingDownload(files, task.request),
    };
  }
  const builtIn = builtInNamed(task.file.builtIn);
  const implementation = builtIn && (await implementationOf(builtIn));
  if (!implementation?.runCase) throw new Error(`${task.file.builtIn} has no test cases`);
  host.onCall?.(task.file.name);
  return { type: task.type, result: await implementation.runCase(files, task.file, host.languages, task.mode) };
}
