import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { marked } from "marked";
import { expect, test } from "vitest";
import { patchStep, scenarioWith, XR } from "../pipelines.ts";
import { fixpoint, folderWith } from "./command.ts";

const bucket = (name, forProvider = {}) => ({
  name,
  base: { apiVersion: "s3.example.org/v1", kind: "Bucket", spec: { forProvider } },
});
const app = (...resources) => scenarioWith([patchStep(resources)]);
const OLD = app(bucket("logs", { size: 1 }), bucket("data", { tier: "cold" }));
const RESIZED = app(bucket("logs", { size: 2 }), bucket("data", { tier: "cold" }));
const SHRUNK = app(bucket("logs", { size: 2 }), bucket("cache"));

const diff = (old, now, ...flags) => fixpoint(["diff", folderWith(old), folderWith(now), ...flags]);

test("exits 0 with no change, 1 with one, and 2 on bad input", async () => {
  expect(await diff(OLD, OLD)).toMatchObject({ status: 0, stdout: "No change in 1 example.\n" });
  expect(await diff(OLD, RESIZED)).toMatchObject({ status: 1, stdout: expect.stringContaining("size: 1 → 2") });
  expect(await fixpoint(["diff", folderWith(OLD), "nowhere"])).toMatchObject({ status: 2, stdout: "" });
  expect(await fixpoint(["diff", folderWith(OLD)])).toMatchObject({ status: 2, stdout: "" });
  expect(await diff({ "a.txt": "" }, { "a.txt": "" })).toMatchObject({ status: 2, stdout: "" });
});

test("--fail-on delete passes a change, and fails a deletion or a new failure", async () => {
  const status = async (now) => (await diff(OLD, now, "--fail-on", "delete")).status;
  expect([await status(RESIZED), await status(SHRUNK), await status(app({ name: "baseless" }))]).toEqual([0, 1, 1]);
});

test("--json lists the changes, and the examples that came and went", async () => {
  const other = (name) => ({ [`examples/${name}.yaml`]: XR.replace("demo", name) });
  const { stdout } = await diff({ ...OLD, ...other("gone") }, { ...SHRUNK, ...other("fresh") }, "--json");
  const { version, examples } = JSON.parse(stdout);
  const named = (name) => examples.find((each) => each.name === name);
  expect(version).toBe(1);
  expect(named("demo")).toMatchObject({
    xr: "xr.yaml",
    created: ["cache"],
    deleted: ["data"],
    changed: [{ resource: "logs", path: "spec.forProvider.size", before: 1, after: 2 }],
    refused: [],
  });
  expect(named("gone")).toMatchObject({ status: "removed", deleted: ["data", "logs"] });
  expect(named("fresh")).toMatchObject({ status: "added", created: ["cache", "logs"] });
});

test("a Markdown comment fits GitHub's limit, puts deletions first, and keeps users' text as text", async () => {
  const hostile = "x\n```\n</details><img src=x> @everyone";
  const many = (value) => Array.from({ length: 250 }, (_, i) => bucket(`b${i}`, { policy: `${value}`.repeat(400) }));
  const old = app(...many(1), bucket("data"), bucket("a", { note: "plain" }));
  const { stdout } = await diff(old, app(...many(2), bucket("a", { note: hostile })), "--format", "markdown");
  expect(stdout.length).toBeLessThan(65_536);
  expect(stdout).toMatch(/```diff\n- delete data \(Bucket\)[\s\S]*more lines/);
  expect(marked.parse(stdout)).toContain("&lt;img");
  expect(marked.parse(stdout)).not.toContain("<img");
});

test("--base compares with a commit, from a subfolder, and leaves the work tree alone", async () => {
  const within = (files) => Object.fromEntries(Object.entries(files).map(([path, text]) => [`apis/${path}`, text]));
  const folder = folderWith(within(OLD));
  const env = { ...process.env, GIT_CONFIG_GLOBAL: "/dev/null" };
  const git = (...args) =>
    String(
      execFileSync("git", ["-c", "user.name=test", "-c", "user.email=test@example.org", ...args], { cwd: folder, env }),
    );
  git("init", "--quiet");
  git("add", ".");
  git("commit", "--quiet", "--message", "Add the API");
  expect((await fixpoint(["diff", "--base", "HEAD"], folder)).status).toBe(0);

  const file = join(folder, "apis/composition.yaml");
  writeFileSync(file, RESIZED["composition.yaml"]);
  const index = readFileSync(join(folder, ".git/index"));
  const { status, stdout } = await fixpoint(["diff", "apis", "--base", "HEAD", "--json"], folder);
  expect([status, JSON.parse(stdout).examples[0].changed]).toMatchObject([1, [{ before: 1, after: 2 }]]);
  expect(readFileSync(file, "utf8")).toBe(RESIZED["composition.yaml"]);
  expect(readFileSync(join(folder, ".git/index"))).toEqual(index);

  for (const ref of ["nothing", "--output=x"])
    expect(await fixpoint(["diff", `--base=${ref}`], folder)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("git knows no commit"),
    });
});
