import { spawnSync } from "node:child_process";
import { delimiter } from "node:path";
import { fromRoot } from "./paths.ts";

export interface CommandOptions {
  readonly cwd?: string;
  readonly env?: Readonly<Record<string, string>>;
  /** Return standard output, and do not print it. */
  readonly capture?: boolean;
}

/** Ends the script with one line on what to do. */
export function giveUp(advice: string): never {
  console.error(advice);
  process.exit(1);
}

/** Runs a program from the PATH or node_modules, and ends the script if it fails. */
export function command(program: string, args: readonly string[], options: CommandOptions = {}): string {
  const result = spawnSync(program, args, {
    cwd: fromRoot(options.cwd ?? "."),
    env: { ...process.env, PATH: fromRoot("node_modules/.bin") + delimiter + process.env.PATH, ...options.env },
    stdio: ["ignore", options.capture ? "pipe" : "inherit", "inherit"],
    encoding: "utf8",
    maxBuffer: 1 << 28,
    // On Windows, npm installs its programs as batch files.
    shell: process.platform === "win32" && program !== "go",
  });
  if (result.error && program === "go")
    giveUp("Go is missing: install Go 1.25 or newer from https://go.dev/dl/ and try again.");
  if (result.error) giveUp(`Cannot run ${program}: ${result.error.message}`);
  if (result.status !== 0) giveUp(`Failed: ${[program, ...args].join(" ")}`);
  return result.stdout ?? "";
}

export function go(args: readonly string[], options: CommandOptions = {}): string {
  return command("go", args, { cwd: "wasm", ...options });
}

export const FOR_WASM = { GOOS: "js", GOARCH: "wasm" } as const;

export const REPRODUCIBLE = ["-trimpath", "-buildvcs=false"] as const;

/**
 * The API server is a Go module of its own, so that its dependencies do not move the languages'. gRPC's tracing page
 * uses text/template, with which the linker keeps every method of every type.
 */
export const API_SERVER = {
  cwd: "wasm/apiserver",
  env: FOR_WASM,
  flags: [...REPRODUCIBLE, "-tags=grpcnotrace"],
} as const;
