// Installs the package outside the checkout, from a tarball and from a git URL, and does its main job with each.
import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { buildAll } from "./build/all.ts";
import { command } from "./build/command.ts";
import { readTree } from "./build/gallery.ts";
import { fromRoot } from "./build/paths.ts";

const CONSUMER = `
import { run, type Trace } from "fixpoint-playground";
const trace: Trace = await run(JSON.parse(FILES), { world: "render" });
const passes: number | undefined = trace.reconciles[0]?.steps[0]?.passes.length;
console.log(passes);
`;

const scratch = mkdtempSync(join(tmpdir(), "fixpoint-package-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

// The installed command gets a PATH with Node alone, so that it cannot lean on Go or anything else.
mkdirSync(join(scratch, "bin"));
symlinkSync(process.execPath, join(scratch, "bin/node"));
const env = { PATH: join(scratch, "bin") };

/** Runs `check`, `diff` and KCL, and then KCL as on a platform that the package was not built on. */
function checkKcl(cwd: string, program: string): void {
  const fixpoint = (...args: string[]): { status: number | null; output: string } => {
    const { status, stdout, stderr } = spawnSync(program, args, { cwd, env, encoding: "utf8" });
    return { status, output: stdout + stderr };
  };
  const expectRun = (args: string[], expected: number, pattern: RegExp): void => {
    const { status, output } = fixpoint(...args);
    assert.match(output, pattern);
    assert.equal(status, expected, output);
  };
  for (const side of ["old", "new"])
    cpSync(fromRoot("examples/gallery/45-kcl-with-a-lookup"), join(cwd, side), { recursive: true });
  const composition = join(cwd, "new/composition.yaml");
  writeFileSync(composition, readFileSync(composition, "utf8").replace('"database"', '"renamed"'));

  expectRun(["trace", "old"], 0, /tiers delivered: 1/);
  expectRun(["check", "old"], 0, /1 example: 1 ready/);
  expectRun(["diff", "old", "new"], 1, /database.*renamed/s);

  rmSync(join(cwd, "node_modules/fixpoint-playground/dist/native"), { recursive: true });
  expectRun(["trace", "old"], 2, /no KCL engine for .* install Fixpoint from its git repository/);
  expectRun(["trace", "scenario"], 0, /Pass 3 · final/);
}

async function check(name: string, source: string): Promise<void> {
  const cwd = join(scratch, name);
  cpSync(fromRoot("test/recorded/render/cue-chain-two-deep"), join(cwd, "scenario"), { recursive: true });
  writeFileSync(join(cwd, "package.json"), '{"type": "module"}');
  execFileSync("npm", ["install", "--no-audit", "--no-fund", "--loglevel=error", source], { cwd, stdio: "inherit" });
  const program = join(cwd, "node_modules/.bin/fixpoint");
  const inScenario = { cwd: join(cwd, "scenario"), env, encoding: "utf8" } as const;

  assert.match(execFileSync(program, ["trace", "."], inScenario), /Pass 3 · final/);
  const rendered = execFileSync(
    program,
    ["render", "xr.yaml", "composition.yaml", "functions.yaml", "-e", "required-resources.yaml"],
    inScenario,
  );
  assert.ok(
    rendered.includes("kind: Database") &&
      readFileSync(join(cwd, "scenario/expected/render.yaml"), "utf8").startsWith(rendered),
  );

  const server = spawn(program, ["serve", ".", "--port", "0"], inScenario);
  try {
    const url = String(await once(server.stdout, "data")).trim();
    const script = /src="([^"]+\.js)"/.exec(await (await fetch(url)).text())?.[1] ?? "no script";
    assert.equal((await fetch(new URL(script, url))).status, 200);
  } finally {
    server.kill();
  }

  const files = JSON.stringify(JSON.stringify(readTree(join(cwd, "scenario"))));
  writeFileSync(
    join(cwd, "consumer.ts"),
    CONSUMER.replace("FILES", () => files),
  );
  execFileSync(
    fromRoot("node_modules/.bin/tsc"),
    ["--strict", "--module", "nodenext", "--target", "es2023", "consumer.ts"],
    { cwd, stdio: "inherit" },
  );
  assert.equal(execFileSync(process.execPath, ["consumer.js"], { cwd, env, encoding: "utf8" }), "3\n");
  checkKcl(cwd, program);
  console.log(`Installed from ${name}: trace, render, serve, run, check, diff and KCL work.`);
}

await buildAll();
const tarball = command("npm", ["pack", "--ignore-scripts", "--silent", "--pack-destination", scratch], {
  capture: true,
});
await check("tarball", join(scratch, tarball.trim().split("\n").at(-1) ?? ""));
await check("git", `git+${pathToFileURL(fromRoot())}`);
