import { once } from "node:events";
import { createServer } from "node:http2";
import { connectNodeAdapter } from "@connectrpc/connect-node";
import { FunctionRunnerService } from "../src/protocol/messages.ts";

/** Asks for the ConfigMap `cfg`, and composes a Bucket that says how many it was given. */
export function bucketFunction(request) {
  const found = request.requiredResources.cfg?.items.length ?? 0;
  const selector = {
    apiVersion: "v1",
    kind: "ConfigMap",
    namespace: "default",
    match: { case: "matchName", value: "cfg" },
  };
  const spec = { found, size: request.observed.composite.resource.spec.size };
  return {
    desired: { resources: { bucket: { resource: { apiVersion: "example.org/v1", kind: "Bucket", spec } } } },
    requirements: { resources: { cfg: selector } },
  };
}

/** Serves HTTP/2 on loopback. */
export async function listen(handler) {
  const server = createServer(handler);
  server.on("session", (session) => session.on("error", () => {}).unref());
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { address: `127.0.0.1:${server.address().port}`, close: () => void server.close() };
}

export function functionHandler(runFunction, version = "v1") {
  const parent = { ...FunctionRunnerService, typeName: `apiextensions.fn.proto.${version}.FunctionRunnerService` };
  const method = { ...FunctionRunnerService.method.runFunction, parent };
  return connectNodeAdapter({ routes: (router) => router.rpc(method, runFunction) });
}
