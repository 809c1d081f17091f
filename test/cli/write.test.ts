import { spawn } from "node:child_process";
import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { patchScenario } from "../../e2e/editing.ts";
import { writeInto } from "../../src/cli/disk/write.ts";
import { finished, folderWith } from "./command.ts";

test("a write that fails halfway leaves the file as it was", async () => {
  const scenario = patchScenario("x".repeat(3000));
  const folder = folderWith({ ...scenario, "expected/render.yaml": "mine: 1\n" });
  // The system then lets no file grow past one block.
  const script = 'unset CI && ulimit -f 1 && exec "$0" dist/cli/fixpoint.js test "$1" --update';
  const { status, stderr } = await finished(spawn("sh", ["-c", script, process.execPath, folder]));
  expect([status, stderr]).toEqual([2, expect.stringContaining("render.yaml could not be written, and is unchanged")]);
  expect(readdirSync(join(folder, "expected"))).toEqual(["render.yaml"]);
  expect(readFileSync(join(folder, "expected/render.yaml"), "utf8")).toBe("mine: 1\n");
});

test("a file keeps its permissions, and a link stays a link", () => {
  const folder = folderWith({ "real.yaml": "a: 1\n" });
  chmodSync(join(folder, "real.yaml"), 0o660);
  symlinkSync("real.yaml", join(folder, "link.yaml"));
  writeInto(folder, new Map([["link.yaml", "a: 2\n"]]));
  expect(readFileSync(join(folder, "real.yaml"), "utf8")).toBe("a: 2\n");
  expect(statSync(join(folder, "real.yaml")).mode & 0o777).toBe(0o660);
  expect(lstatSync(join(folder, "link.yaml")).isSymbolicLink()).toBe(true);
});
