import { jsonEqual } from "../kube/json.ts";
import { requirementsToJson } from "../protocol/json.ts";
import {
  type Requirements,
  type RunFunctionRequest,
  type RunFunctionResponse,
  Severity,
} from "../protocol/messages.ts";
import type { Verdict } from "../trace/trace.ts";
import { alreadyDelivered, type Delivery } from "./delivery.ts";

/** Upstream counts these as five iterations, in its error too. */
const MAX_PASSES = 6;

interface Loop {
  call(request: RunFunctionRequest): Promise<RunFunctionResponse>;
  /** Everything that was asked for, read afresh, on top of what the first request held. */
  fetch(requirements: Requirements | undefined): Promise<Delivery>;
  readonly exitsAfterFirstCall: boolean;
}

/** Calls a function until its requirements are stable. Only the last response counts; earlier ones pass on their context. */
export async function runRequirementsLoop(
  first: RunFunctionRequest,
  { call, fetch, exitsAfterFirstCall }: Loop,
): Promise<[RunFunctionResponse, Verdict]> {
  let request = first;
  let previous: Requirements | undefined;
  for (let pass = 1; ; pass++) {
    const response = await call(request);
    const { requirements, context } = response;
    if (isFatal(response)) return [response, "fatal"];
    if (same(requirements, previous)) return [response, requirements ? "same-requirements" : "no-requirements"];

    const fetched = await fetch(requirements);
    if (pass === 1 && exitsAfterFirstCall && alreadyDelivered(request, fetched)) return [response, "already-delivered"];
    if (pass === MAX_PASSES) return [response, "too-many-passes"];

    previous = requirements;
    request = { ...request, ...fetched, context };
  }
}

export function isFatal(response: RunFunctionResponse): boolean {
  return response.results.some(({ severity }) => severity === Severity.FATAL);
}

/** Protobuf equality: the order of keys does not matter, and unset is not the same as empty. */
function same(a: Requirements | undefined, b: Requirements | undefined): boolean {
  return jsonEqual(a && requirementsToJson(a), b && requirementsToJson(b));
}
