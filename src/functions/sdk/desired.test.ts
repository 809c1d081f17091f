import { expect, test } from "vitest";
import { requestFromJson, responseToJson } from "../../protocol/json.ts";
import { setContextKey } from "./context.ts";
import { desiredComposite, desiredResources, setDesiredComposite, setDesiredResources } from "./desired.ts";
import { startResponse } from "./response.ts";

test("rewriting loses the XR's readiness and a resource's connection details, and leaves the request alone", () => {
  const resource = { resource: { kind: "A" }, ready: "READY_TRUE", connectionDetails: { a: "eA==" } };
  const json = {
    meta: { tag: "t" },
    context: { a: 1 },
    desired: { composite: resource, resources: { one: resource } },
  };
  const request = requestFromJson(json);
  const response = startResponse(request);
  setDesiredComposite(response, desiredComposite(request));
  setDesiredResources(response, desiredResources(request));
  setContextKey(response, "b", 2);
  expect(responseToJson(response)).toEqual({
    meta: { tag: "t", ttl: "60s" },
    context: { a: 1, b: 2 },
    desired: {
      composite: { resource: { kind: "A" }, connectionDetails: { a: "eA==" } },
      resources: { one: { resource: { kind: "A" }, ready: "READY_TRUE" } },
    },
  });
  expect(request).toEqual(requestFromJson(structuredClone(json)));
});
