import { type DescMethodUnary, fromBinary, toBinary } from "@bufbuild/protobuf";
import { EmptySchema } from "@bufbuild/protobuf/wkt";
import { Code, ConnectError } from "@connectrpc/connect";
import { createGrpcTransport, Http2SessionManager } from "@connectrpc/connect-node";
import { LIMITS } from "../../kube/limits.ts";
import { FunctionRunnerService } from "../../protocol/messages.ts";
import { MESSAGE_BYTES, tooLarge } from "../../protocol/too-large.ts";
import type { RemoteAnswer } from "../../worker/messages.ts";
import type { Addresses } from "./addresses.ts";

/** Just short of the supervisor's deadline, so that a slow function is a failed call in the trace. */
const TIMEOUT_MS = LIMITS.callSeconds * 1000 - 500;

const HINTS = new Map([
  [Code.Unavailable, "is it running, with --insecure?"],
  [Code.DeadlineExceeded, `a call may take ${LIMITS.callSeconds} s`],
  [Code.Unimplemented, "that server is not a composition function"],
  [Code.Internal, "is that a composition function, started with --insecure?"],
]);

/** An Empty keeps every field as unknown bytes, so messages pass through as they are, whichever version they are. */
function runFunction(version: string): DescMethodUnary<typeof EmptySchema, typeof EmptySchema> {
  const parent = { ...FunctionRunnerService, typeName: `apiextensions.fn.proto.${version}.FunctionRunnerService` };
  return { ...FunctionRunnerService.method.runFunction, parent, input: EmptySchema, output: EmptySchema };
}

/** Calls a function over plaintext gRPC: v1, or v1beta1 if it does not serve that. */
export async function callFunction(
  name: string,
  addresses: Addresses,
  request: Uint8Array,
  timeoutMs = TIMEOUT_MS,
): Promise<RemoteAnswer> {
  const address = addresses.get(name);
  if (address === undefined) return { error: `rpc error: code = Unavailable desc = no address is known for ${name}` };
  const baseUrl = `http://${address}`;
  const sessionManager = new Http2SessionManager(baseUrl);
  // Crossplane asks for no compression, so its limit is on the bytes as they are.
  const transport = createGrpcTransport({
    baseUrl,
    sessionManager,
    readMaxBytes: MESSAGE_BYTES,
    acceptCompression: [],
  });
  const call = (version: string) =>
    transport.unary(runFunction(version), undefined, timeoutMs, undefined, fromBinary(EmptySchema, request));
  try {
    const { message } = await call("v1").catch((error: unknown) => {
      if (ConnectError.from(error).code !== Code.Unimplemented) throw error;
      return call("v1beta1");
    });
    return { response: toBinary(EmptySchema, message) };
  } catch (thrown) {
    const { code, rawMessage } = ConnectError.from(thrown);
    const [, size] = /^message size (\d+) is larger than configured readMaxBytes/.exec(rawMessage) ?? [];
    if (size) return { error: tooLarge(Number(size), MESSAGE_BYTES) };
    const hint = HINTS.has(code) ? ` (${name} at ${address}: ${HINTS.get(code)})` : "";
    return { error: `rpc error: code = ${Code[code]} desc = ${rawMessage}${hint}` };
  } finally {
    sessionManager.abort();
  }
}
