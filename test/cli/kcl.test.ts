import { join } from "node:path";
import { expect, test } from "vitest";
import { encodeLink } from "../../src/scenario/sharing/link.ts";
import { readFolder } from "../scenarios.ts";
import { fixpoint, folderWith } from "./command.ts";

const FOLDER = "examples/gallery/45-kcl-with-a-lookup";
const files = readFolder(FOLDER);

test("a folder's KCL runs with no flag, and its link carries the calls", async () => {
  const own = await fixpoint(["trace", FOLDER]);
  expect(own.stdout).toMatch(/Printed in pass 2:\s+tiers delivered: 1/);
  const link = (await fixpoint(["link", FOLDER])).stdout.trim();
  const replayed = await fixpoint(["trace", link]);
  expect(replayed.stdout).toContain("function-kcl (recorded)");
  expect(replayed.stdout.replaceAll(" (recorded)", "")).toBe(own.stdout);
});

test.each([
  ["trace", "link"],
  ["check", "archive"],
])("%s runs the KCL of a %s only with --run-kcl", async (command, form) => {
  const txtar = [...files].map(([path, text]) => `-- ${path} --\n${text}`).join("");
  const source =
    form === "link"
      ? `https://example.org/#${await encodeLink({ files, world: "render", crossplane: "v2.4" })}`
      : join(folderWith({ "a.txtar": txtar }), "a.txtar");
  const refused = await fixpoint([command, source]);
  expect(refused.status).not.toBe(0);
  expect(refused.stdout + refused.stderr).toContain("runs only with --run-kcl");
  expect((await fixpoint([command, source, "--run-kcl"])).status).toBe(0);
});
