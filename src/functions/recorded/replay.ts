import { create, fromJson } from "@bufbuild/protobuf";
import { z } from "zod";
import { isObject, type Json, type JsonObject, stringAt } from "../../kube/json.ts";
import { InputError, type SourceDocument } from "../../kube/source.ts";
import { tagOf } from "../../protocol/encoding.ts";
import type { Answer, RunFunction } from "../../protocol/function.ts";
import { RECURSION_LIMIT } from "../../protocol/json.ts";
import {
  type RunFunctionRequest,
  type RunFunctionResponse,
  RunFunctionResponseSchema,
} from "../../protocol/messages.ts";
import type { Notes } from "../../trace/notes.ts";

const response = z.custom<JsonObject>(isObject, "expected a RunFunctionResponse as protobuf JSON");

const recordingSchema = z.object({
  version: z.literal(1, "this release reads only version 1").optional(),
  skip: z.boolean().optional(),
  response: response.optional(),
  calls: z
    .array(
      z.object({ step: z.string(), request: z.string(), response: response.optional(), error: z.string().optional() }),
    )
    .optional(),
});

/** A stand-in for a function, from its file in `recorded/`. */
export function replay(document: SourceDocument, step: string): RunFunction<Notes> {
  const parsed = recordingSchema.safeParse(document.object);
  if (!parsed.success) {
    const path = parsed.error.issues[0]?.path.filter((segment) => typeof segment !== "symbol") ?? [];
    throw new InputError(`${path.join(".")}: ${parsed.error.issues[0]?.message}`, document.locate(path));
  }
  const decode = (json: Json, ...path: (string | number)[]): RunFunctionResponse => {
    try {
      // Strictly, so that a misspelt field in a hand-written response is an error.
      return fromJson(RunFunctionResponseSchema, json, { recursionLimit: RECURSION_LIMIT });
    } catch (error) {
      throw new InputError(
        `this is not a RunFunctionResponse: ${error instanceof Error ? error.message : error}`,
        document.locate(path),
      );
    }
  };

  const { skip, response: written, calls = [] } = parsed.data;
  if (skip || written) {
    const added = decode(skip ? {} : (written ?? {}), "response");
    return async (request) => ({
      response: layOver(request, added),
      notes: { answeredBy: skip ? "skipped" : "hand-written" },
    });
  }

  const answers = calls.flatMap((call, index): [string, Answer<Notes>][] =>
    call.step === step
      ? [
          [
            call.request,
            call.response ? { response: decode(call.response, "calls", index) } : { error: call.error ?? "" },
          ],
        ]
      : [],
  );
  const byRequest = new Map(answers);
  let next = 0;
  return async (request) => {
    const exact = byRequest.get(tagOf(request));
    const answer = exact ?? answers[Math.min(next, answers.length - 1)]?.[1];
    next++;
    if (answer) return { ...answer, notes: { answeredBy: exact ? "recorded" : "stale" } };
    const name = stringAt(document.object, "function");
    throw new InputError(
      `no response of function "${name}" is recorded for step "${step}"`,
      document.locate(["calls"]),
    );
  };
}

/** As a well-behaved function does, keeps what earlier steps made wherever the response is silent. */
function layOver({ meta, desired, context }: RunFunctionRequest, added: RunFunctionResponse): RunFunctionResponse {
  return create(RunFunctionResponseSchema, {
    meta: { tag: meta?.tag, ttl: added.meta?.ttl },
    desired: {
      composite: added.desired?.composite ?? desired?.composite,
      resources: { ...desired?.resources, ...added.desired?.resources },
    },
    context: added.context ? { ...context, ...added.context } : context,
    results: added.results,
    conditions: added.conditions,
    requirements: added.requirements,
    output: added.output,
  });
}
