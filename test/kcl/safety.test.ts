import { expect, test } from "vitest";
import { call, resource } from "./step.ts";

test("what could reach the machine is refused, on its line", async () => {
  const refusal = await call('a = 1\nimport file\nb = file.read_env("HOME")').catch((error) => error);
  expect(refusal.message).toBe(
    "Fixpoint does not run this KCL: import file gives access to this machine's files and environment",
  );
  expect(refusal.range).toMatchObject({ file: "composition.yaml", line: 6 });
});

test("the code sees no environment", async () => {
  const { resources } = await call(resource("a", 'spec = {env = option("env"), path = option("PATH")}'));
  expect(resources.a.resource.spec).toEqual({ env: {}, path: "" });
});

test.each([
  ["f = lambda x { f(x) }\na = f(1)", "ran out of stack"],
  ['a = "abcdefgh" * 200000000', "used more than its 512 MB of memory"],
])("%j fails its step, and the next call works", async (source, cause) => {
  const { error, notes } = await call(source);
  expect(error).toContain("rpc error");
  expect(notes.errors[0].message).toContain(cause);
  expect(Object.keys((await call(resource(`after-${cause.length}`))).resources)).toHaveLength(1);
});
