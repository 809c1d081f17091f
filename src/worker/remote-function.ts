import { fromBinary } from "@bufbuild/protobuf";
import { encodeRequest } from "../protocol/encoding.ts";
import type { RunFunction } from "../protocol/function.ts";
import { RECURSION_LIMIT } from "../protocol/json.ts";
import { RunFunctionResponseSchema } from "../protocol/messages.ts";
import type { Notes } from "../trace/notes.ts";
import type { Question, Reply } from "./messages.ts";

const notes: Notes = { answeredBy: "remote" };

/** A function that the supervisor calls over gRPC. Only the supervisor's side knows its address. */
export function remoteFunction(name: string, ask: (question: Question) => Promise<Reply>): RunFunction<Notes> {
  return async (request) => {
    const reply = await ask({ about: "remote", name, request: new Uint8Array(encodeRequest(request)) });
    if (!("response" in reply)) return { error: "error" in reply ? reply.error : "no answer", notes };
    try {
      return {
        response: fromBinary(RunFunctionResponseSchema, reply.response, { recursionLimit: RECURSION_LIMIT }),
        notes,
      };
    } catch (error) {
      const cause = error instanceof Error ? error.message : String(error);
      return { error: `rpc error: code = Internal desc = the answer is not a RunFunctionResponse: ${cause}`, notes };
    }
  };
}
