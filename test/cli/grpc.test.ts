import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { withAnnotated } from "../../src/cli/grpc/addresses.ts";
import { callFunction } from "../../src/cli/grpc/call.ts";
import { filesToTxtar } from "../../src/scenario/txtar.ts";
import { bucketFunction, functionHandler, listen } from "../function-server.ts";
import { functionYaml, PYTHON_STEP, scenarioWith, XR } from "../pipelines.ts";
import { fixpoint, folderWith } from "./command.ts";

async function listenWith(handler) {
  const { address, close } = await listen(handler);
  onTestFinished(close);
  return address;
}

const serveFunction = (runFunction, version) => listenWith(functionHandler(runFunction, version));

const scenario = scenarioWith([PYTHON_STEP], {
  "required-resources.yaml": "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: cfg, namespace: default}\n",
});
const annotatedFor = (target) => ({
  "functions.yaml": functionYaml("function-python", "example.org/function-python:v1", {
    "render.crossplane.io/runtime": "Development",
    "render.crossplane.io/runtime-development-target": target,
  }),
});
const firstPasses = ({ stdout }) => JSON.parse(stdout).reconciles[0].steps[0].passes;
const found = (passes) => passes.map((pass) => pass.response.desired.resources.bucket.resource.spec.found);
const answeredBy = (passes) => passes.map((pass) => pass.notes.answeredBy);

test.each(["v1", "v1beta1"])("a %s function goes through the loop like any other", async (version) => {
  const address = await serveFunction(bucketFunction, version);
  const run = await fixpoint(["trace", folderWith(scenario), "--json", "--function", `function-python=${address}`]);
  expect(found(firstPasses(run))).toEqual([0, 1]);
});

test("an annotation on disk chooses a loopback address, for render too", async () => {
  const folder = folderWith({ ...scenario, ...annotatedFor(await serveFunction(bucketFunction)) });
  expect(found(firstPasses(await fixpoint(["trace", folder, "--json"])))).toEqual([0, 1]);
  const args = ["render", "xr.yaml", "composition.yaml", "functions.yaml", "-e", "required-resources.yaml"];
  expect((await fixpoint(args, folder)).stdout).toContain("found: 1");
});

test.each(["functions.invalid:9443", "127.0.0.1.invalid:9443", "localhost:1@functions.invalid:2"])(
  "an annotation may not choose %s",
  async (target) => {
    const files = new Map(Object.entries(annotatedFor(target)));
    await expect(withAnnotated(new Map(), files)).rejects.toThrow(
      /only choose a loopback address.*--function function-python=/,
    );
  },
);

test("a link or an archive chooses no address, and unpack strips the annotation", async () => {
  const called = vi.fn(bucketFunction);
  const files = { ...scenario, ...annotatedFor(await serveFunction(called)) };
  const archive = join(folderWith({ "a.txtar": filesToTxtar(new Map(Object.entries(files))) }), "a.txtar");
  const link = (await fixpoint(["link", archive])).stdout.trim();
  for (const source of [archive, link]) {
    expect(await fixpoint(["trace", source])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("not built in"),
    });
  }
  const target = folderWith();
  expect((await fixpoint(["unpack", link, target])).stderr).toContain("render.crossplane.io/runtime");
  expect(readFileSync(join(target, "functions.yaml"), "utf8")).not.toContain("render.crossplane.io");
  expect(called).not.toHaveBeenCalled();
});

test("a link carries the responses, which go stale after an edit", async () => {
  const address = await serveFunction(bucketFunction);
  const link = (
    await fixpoint(["link", folderWith(scenario), "--function", `function-python=${address}`])
  ).stdout.trim();
  const replayed = firstPasses(await fixpoint(["trace", link, "--json"]));
  expect(found(replayed)).toEqual([0, 1]);
  expect(answeredBy(replayed)).toEqual(["recorded", "recorded"]);

  const folder = folderWith();
  await fixpoint(["unpack", link, folder]);
  writeFileSync(join(folder, "xr.yaml"), XR.replace("small", "large"));
  expect(answeredBy(firstPasses(await fixpoint(["trace", folder, "--json"])))).toEqual(["stale", "stale"]);
});

test.each([
  ["is slow", () => {}, /code = DeadlineExceeded/],
  ["is a web server", (_, response) => response.end("<html>"), /code = \w+ desc = .*content type/],
  [
    "returns rubbish",
    (_, response) => {
      response.writeHead(200, { "content-type": "application/grpc" }).addTrailers({ "grpc-status": "0" });
      response.end(Buffer.from([0, 0, 0, 0, 3, 0xff, 0xff, 0xff]));
    },
    /code = Internal .*is that a composition function/,
  ],
  ["hangs up", (request) => request.stream.session.destroy(), /^rpc error: code = /],
])("a function that %s is a failed call", async (_, handler, message) => {
  const addresses = new Map([["f", await listenWith(handler)]]);
  expect((await callFunction("f", addresses, new Uint8Array(), 1_500)).error).toMatch(message);
});

test("a response past 4 MiB fails in gRPC's words", async () => {
  const address = await serveFunction(() => ({ context: { big: "x".repeat(4 * 2 ** 20) } }));
  const { error } = await callFunction("f", new Map([["f", address]]), new Uint8Array());
  expect(error).toMatch(/^rpc error: code = ResourceExhausted desc = grpc: .* max \(\d+ vs\. 4194304\)$/);
});

test("trace refuses a function that no step calls", async () => {
  const flags = ["--function", `function-patch=${await serveFunction(bucketFunction)}`];
  expect(await fixpoint(["trace", "examples/gallery/50-patches-and-transforms", ...flags])).toMatchObject({
    status: 2,
    stderr: "--function function-patch: no step calls a function of that name\n",
  });
});

test("a function that is down says where it was looked for", async () => {
  const { address, close } = await listen(() => {});
  close();
  const run = await fixpoint(["trace", folderWith(scenario), "--json", "--function", `function-python=${address}`]);
  expect(run.status).toBe(1);
  expect(firstPasses(run)[0].error).toContain(`function-python at ${address}: is it running`);
});
