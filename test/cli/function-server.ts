import { once } from "node:events";
import { createServer } from "node:http2";
import { connectNodeAdapter } from "@connectrpc/connect-node";
import { onTestFinished } from "vitest";
import { FunctionRunnerService } from "../../src/protocol/messages.ts";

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

/** Serves HTTP/2 on loopback until the test ends, and returns the address. */
export async function listenWith(handler) {
  const server = createServer(handler);
  server.on("session", (session) => session.on("error", () => {}).unref());
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return `127.0.0.1:${server.address().port}`;
}

export function serveFunction(runFunction, version = "v1") {
  const parent = { ...FunctionRunnerService, typeName: `apiextensions.fn.proto.${version}.FunctionRunnerService` };
  const method = { ...FunctionRunnerService.method.runFunction, parent };
  return listenWith(connectNodeAdapter({ routes: (router) => router.rpc(method, runFunction) }));
}
