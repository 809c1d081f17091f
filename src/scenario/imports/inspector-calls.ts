import { isObject, type Json, type JsonObject, objectAt, stringAt, valueAt } from "../../kube/json.ts";
import { InputError } from "../../kube/source.ts";
import { cleanText } from "../../kube/text.ts";
import { requestFromJson, requestToJson, responseFromJson, responseToJson } from "../../protocol/json.ts";
import type { RunFunctionRequestJson, RunFunctionResponseJson } from "../../protocol/messages.ts";
import { checkSize } from "../size.ts";
import { INSPECTOR_FILE } from "./inspector-log.ts";

export interface LoggedCall {
  readonly iteration: number;
  readonly request: RunFunctionRequestJson;
  response?: RunFunctionResponseJson;
  error?: string;
}

export interface LoggedStep {
  readonly index: number;
  readonly name: string;
  readonly functionRef: string;
  readonly calls: LoggedCall[];
}

/** One run of a pipeline, which is one reconcile. */
export interface LoggedRun {
  /** Milliseconds since 1970, or NaN. */
  readonly time: number;
  readonly composition: string | undefined;
  readonly steps: LoggedStep[];
}

export interface InspectorLog {
  readonly runs: readonly LoggedRun[];
  /** What was left out, a sentence each. */
  readonly omissions: readonly string[];
}

interface OpenRun {
  readonly run: LoggedRun;
  readonly steps: Map<number, LoggedStep>;
}

interface LoggedEvent {
  readonly line: number;
  readonly meta: JsonObject;
  readonly event: JsonObject;
}

function fault(line: number, message: string): InputError {
  return new InputError(message, { file: INSPECTOR_FILE, line });
}

function parseLine(line: string): Json | undefined {
  try {
    // `kubectl logs` can put a pod's name and a time in front.
    return JSON.parse(line.slice(line.indexOf("{")));
  } catch {
    return undefined;
  }
}

function readEvents(text: string, omissions: Set<string>): LoggedEvent[] {
  const lines = cleanText(text).trimEnd().split("\n");
  return lines.flatMap((written, index) => {
    const line = index + 1;
    if (/^=== (?:REQUEST|RESPONSE) ===/.test(written))
      throw fault(line, "this log is in the sidecar's text format; run it with --format=json");
    if (!written.includes('"traceId"') && !written.includes('{"meta"')) return [];
    const event = parseLine(written);
    const meta = objectAt(event, "meta");
    if (isObject(event) && meta) return [{ line, meta, event }];
    if (event !== undefined) return [];
    if (line !== 1 && line !== lines.length) throw fault(line, "this line of the inspector's log is not whole JSON");
    omissions.add(`Line ${line} is cut off, and is left out.`);
    return [];
  });
}

function decoded<T>({ line, event }: LoggedEvent, what: string, decode: (payload: JsonObject) => T): T {
  try {
    if (isObject(event.payload)) return decode(event.payload);
  } catch (error) {
    throw fault(line, `the payload is not a ${what}: ${error instanceof Error ? error.message.slice(0, 300) : error}`);
  }
  throw fault(line, `the payload is not a ${what}`);
}

/** Protobuf JSON leaves out a zero. */
function count(meta: JsonObject, key: string): number {
  const value = valueAt(meta, key);
  return typeof value === "number" ? value : 0;
}

function addCall(runs: Map<string, OpenRun>, meta: JsonObject, call: LoggedCall): void {
  const id = stringAt(meta, "traceId") ?? "";
  const composition = stringAt(objectAt(meta, "compositionMeta") ?? meta, "compositionName");
  const entry: OpenRun = runs.get(id) ?? {
    run: { time: Date.parse(stringAt(meta, "timestamp") ?? ""), composition, steps: [] },
    steps: new Map(),
  };
  runs.set(id, entry);
  const index = count(meta, "stepIndex");
  const known = entry.steps.get(index);
  const functionRef = stringAt(meta, "functionName") ?? "";
  const step: LoggedStep = known ?? {
    index,
    name: stringAt(meta, "stepName") || `step-${index + 1}`,
    functionRef,
    calls: [],
  };
  entry.steps.set(index, step);
  if (!known) entry.run.steps.push(step);
  step.calls.push(call);
}

/** Pairs the log's requests with their responses, and groups them into steps and runs. Throws an InputError. */
export function readInspectorLog(text: string): InspectorLog {
  checkSize(new Map([[INSPECTOR_FILE, text]]));
  const omissions = new Set<string>();
  const runs = new Map<string, OpenRun>();
  const calls = new Map<string, LoggedCall>();
  for (const logged of readEvents(text, omissions)) {
    const { meta, event } = logged;
    const iteration = count(meta, "iteration");
    const span = [stringAt(meta, "traceId"), stringAt(meta, "spanId"), count(meta, "stepIndex"), iteration].join(" ");
    const known = calls.get(span);
    if (meta.operationMeta !== undefined) omissions.add("The calls of Operations are left out; only XRs are shown.");
    else if (event.type === "REQUEST" && !known) {
      const request = decoded(logged, "RunFunctionRequest", (payload) => requestToJson(requestFromJson(payload)));
      const call = { iteration, request };
      calls.set(span, call);
      addCall(runs, meta, call);
    } else if (event.type === "RESPONSE" && known) {
      known.error = stringAt(event, "error") || undefined;
      if (!known.error)
        known.response = decoded(logged, "RunFunctionResponse", (payload) => responseToJson(responseFromJson(payload)));
    } else if (event.type === "RESPONSE") omissions.add("A response whose request is not in the log is left out.");
  }
  if (runs.size === 0) throw fault(1, "the log holds no function call for an XR");
  for (const { run } of runs.values()) {
    run.steps.sort((a, b) => a.index - b.index);
    for (const step of run.steps) step.calls.sort((a, b) => a.iteration - b.iteration);
  }
  return {
    runs: [...runs.values()].map(({ run }) => run).sort((a, b) => a.time - b.time || 0),
    omissions: [...omissions],
  };
}

/** The XR and its composed resources, as a run's first step saw them. */
export function observedIn(run: LoggedRun): NonNullable<RunFunctionRequestJson["observed"]> {
  return run.steps[0]?.calls[0]?.request.observed ?? {};
}
