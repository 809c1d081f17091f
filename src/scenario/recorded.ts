import type { Files, TextEdit } from "../kube/source.ts";
import type { Pass, Trace } from "../trace/trace.ts";

/** A function's name is a stranger's text, and must stay one harmless path segment. */
export function recordingPath(functionRef: string): string {
  return `recorded/${functionRef.replaceAll(/[^\w-]/g, "_")}.json`;
}

/** What the KCL engine gave in a run. It stands in only where the engine cannot or may not run. */
export const KCL_RECORDING = "recorded/kcl/calls.json";

/** Whether a run of these files could call KCL, which is quicker to tell than whether it does. */
export function mayRunKcl(files: Files): boolean {
  return [...files].some(([path, text]) => path.endsWith(".k") || text.includes("krm.kcl.dev"));
}

function recordingText(functionRef: string, body: object): string {
  return `${JSON.stringify({ version: 1, function: functionRef, ...body }, null, 2)}\n`;
}

function newRecording(functionRef: string, body: object): TextEdit {
  return { file: recordingPath(functionRef), start: 0, end: 0, text: recordingText(functionRef, body) };
}

export function skipFunction(functionRef: string): TextEdit {
  return newRecording(functionRef, { skip: true });
}

export function handWrittenResponse(functionRef: string): TextEdit {
  const resource = { apiVersion: "v1", kind: "ConfigMap", data: { note: `what ${functionRef} would return` } };
  return newRecording(functionRef, {
    response: { desired: { resources: { example: { resource, ready: "READY_TRUE" } } } },
  });
}

/** A file for each function that a run called over gRPC, holding its answers in order. */
export function recordingsOf(trace: Trace, digest: (pass: Pass) => string): Files {
  const calls = new Map<string, object[]>();
  for (const { name: step, functionRef, passes } of trace.reconciles.flatMap((reconcile) => reconcile.steps)) {
    for (const pass of passes.filter(({ notes, cached }) => notes?.answeredBy === "remote" && !cached)) {
      if (!calls.has(functionRef)) calls.set(functionRef, []);
      calls.get(functionRef)?.push({ step, request: digest(pass), response: pass.response, error: pass.error });
    }
  }
  return new Map([...calls].map(([name, list]) => [recordingPath(name), recordingText(name, { calls: list })]));
}
