import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fromRoot } from "../scripts/build/paths.ts";
import { atMost, figure, type Measurement } from "./measurement.ts";

/** `npm start` in a clone of the last commit, with empty caches for npm and Go, until it prints its address. */
export async function* cloneBenchmarks(): AsyncGenerator<Measurement> {
  const scratch = mkdtempSync(join(tmpdir(), "fixpoint-bench-"));
  const cwd = join(scratch, "clone");
  const caches = Object.fromEntries(
    ["GOCACHE", "GOMODCACHE", "npm_config_cache"].map((name) => [name, join(scratch, name)]),
  );
  // Go's modules are read-only without this flag, and could not be removed.
  const env = { ...process.env, ...caches, GOFLAGS: `${process.env.GOFLAGS ?? ""} -modcacherw` };
  const start = performance.now();
  execFileSync("git", ["clone", "--quiet", fromRoot(), cwd]);
  const child = spawn("sh", ["-c", "npm start 2>&1"], {
    cwd,
    env,
    detached: true,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const closed = once(child, "close");
  try {
    let [last, silence] = [start, 0];
    for await (const line of createInterface(child.stdout)) {
      silence = Math.max(silence, performance.now() - last);
      last = performance.now();
      if (!line.includes("http://127.0.0.1:")) continue;
      const name = `A fresh clone to the first page, silent for at most ${figure(silence / 1000)} s`;
      return yield atMost(name, (last - start) / 60_000, "min", 5);
    }
    throw new Error("`npm start` ended without serving a page");
  } finally {
    if (child.pid !== undefined && child.exitCode === null) process.kill(-child.pid);
    await closed;
    rmSync(scratch, { recursive: true });
  }
}
