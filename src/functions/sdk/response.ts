import { create } from "@bufbuild/protobuf";
import { type Duration, DurationSchema } from "@bufbuild/protobuf/wkt";
import type { Answer } from "../../protocol/function.ts";
import {
  ConditionSchema,
  ResponseMetaSchema,
  ResultSchema,
  type RunFunctionRequest,
  type RunFunctionResponse,
  RunFunctionResponseSchema,
  Severity,
  type Status,
  Target,
} from "../../protocol/messages.ts";
import type { Notes } from "../../trace/notes.ts";

const SECOND = 1_000_000_000n;

/** The response is the caller's to change. Its desired state and context are the request's: replace, never edit them. */
export function startResponse(request: RunFunctionRequest): RunFunctionResponse {
  const response = create(RunFunctionResponseSchema);
  response.meta = create(ResponseMetaSchema, { tag: request.meta?.tag ?? "", ttl: durationOf(60n * SECOND) });
  if (request.desired) response.desired = request.desired;
  if (request.context) response.context = request.context;
  return response;
}

export function setTtl(response: RunFunctionResponse, nanoseconds: bigint): void {
  response.meta = create(ResponseMetaSchema, { tag: response.meta?.tag ?? "", ttl: durationOf(nanoseconds) });
}

function durationOf(nanoseconds: bigint): Duration {
  return create(DurationSchema, { seconds: nanoseconds / SECOND, nanos: Number(nanoseconds % SECOND) });
}

export function addResult(
  response: RunFunctionResponse,
  severity: Severity,
  message: string,
  options: { readonly reason?: string; readonly target?: Target } = {},
): void {
  response.results.push(create(ResultSchema, { severity, message, target: Target.COMPOSITE, ...options }));
}

export function addCondition(
  response: RunFunctionResponse,
  condition: {
    readonly type: string;
    readonly status: Status;
    readonly reason: string;
    readonly message?: string;
    readonly target?: Target;
  },
): void {
  response.conditions.push(create(ConditionSchema, { target: Target.COMPOSITE, ...condition }));
}

/** Ends a call with a Fatal result, keeping whatever the response holds so far. */
export function fatal(response: RunFunctionResponse, message: string, notes?: Notes): Answer<Notes> {
  addResult(response, Severity.FATAL, message);
  return notes ? { response, notes } : { response };
}

/** What Crossplane sees when the function panics: the SDK's server does not recover, so the connection drops. */
export function crashed(notes: Notes): Answer<Notes> {
  return { error: "rpc error: code = Unavailable desc = error reading from server: EOF", notes };
}
