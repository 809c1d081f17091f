import { expect, test } from "vitest";
import { withAnnotated } from "./addresses.ts";

function annotated(target) {
  const annotations = {
    "render.crossplane.io/runtime": "Development",
    "render.crossplane.io/runtime-development-target": target,
  };
  const own = { apiVersion: "pkg.crossplane.io/v1", kind: "Function", metadata: { name: "own", annotations } };
  return withAnnotated(new Map(), new Map([["functions.json", JSON.stringify(own)]]));
}

test.each([
  ["", "localhost:9443"],
  [":9000", "localhost:9000"],
  ["dns:localhost:9000", "localhost:9000"],
  ["dns:///127.0.0.1:9000", "127.0.0.1:9000"],
  ["passthrough:///[::1]:9000", "[::1]:9000"],
])("the target %j is %s", async (target, address) => {
  expect((await annotated(target)).get("own")).toBe(address);
});

test.each(["dns:example.org:9000", "passthrough:///example.org:9000", "dns://example.org/localhost:9000"])(
  "an annotation cannot choose %s",
  async (target) => {
    await expect(annotated(target)).rejects.toThrow("may only choose a loopback address");
  },
);
