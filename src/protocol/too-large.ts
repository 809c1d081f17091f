import { requestSize, responseSize } from "./encoding.ts";
import type { RunFunction } from "./function.ts";

export const MEBIBYTE = 2 ** 20;

/** gRPC's default for a message that is received, which Crossplane and the function SDK keep. */
export const MESSAGE_BYTES = 4 * MEBIBYTE;

/** gRPC's error for a message past the receiver's limit, whichever side that is. */
export function tooLarge(bytes: number, most: number): string {
  return `rpc error: code = ResourceExhausted desc = grpc: received message larger than max (${bytes} vs. ${most})`;
}

/** A function as it is behind gRPC: its server refuses a request past `requestBytes`, and Crossplane a large response. */
export function withMessageLimits<Notes>(run: RunFunction<Notes>, requestBytes = MESSAGE_BYTES): RunFunction<Notes> {
  return async (request, moment) => {
    const sent = requestSize(request);
    if (sent > requestBytes) return { error: tooLarge(sent, requestBytes) };
    const answer = await run(request, moment);
    const received = answer.response ? responseSize(answer.response) : 0;
    return received > MESSAGE_BYTES ? { error: tooLarge(received, MESSAGE_BYTES) } : answer;
  };
}
