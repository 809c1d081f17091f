import { spawnSync } from "node:child_process";
import { fromRoot } from "../scripts/build/paths.ts";
import { median } from "./measurement.ts";

export interface Command {
  readonly program: string;
  readonly args: readonly string[];
  readonly cwd: string;
  /** The exit status that it must end with, if not 0. */
  readonly status?: number;
}

/** Node reads these certificates as it starts, which would be counted against every command. */
const ENVIRONMENT = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };

export function fixpoint(args: readonly string[], cwd: string, root = fromRoot()): Command {
  return { program: process.execPath, args: [`${root}/dist/cli/fixpoint.js`, ...args], cwd };
}

function execute({ program, args, cwd, status = 0 }: Command): { milliseconds: number; report: string } {
  const start = performance.now();
  const ended = spawnSync(program, args, { cwd, env: ENVIRONMENT, stdio: ["ignore", "ignore", "pipe", "pipe"] });
  if (ended.status !== status) throw new Error(`${args.join(" ")} ended with ${ended.status}: ${ended.stderr}`);
  return { milliseconds: performance.now() - start, report: String(ended.output[3]) };
}

export function milliseconds(command: Command): number {
  return execute(command).milliseconds;
}

/** The median wall time of each. They take turns, so that a busy moment slows them alike, after a turn that is not counted. */
export function inTurns(commands: readonly (Command | undefined)[], turns: number): (number | undefined)[] {
  const times = Array.from({ length: turns + 1 }, () => commands.map((command) => command && milliseconds(command)));
  return commands.map((command, index) => command && median(times.slice(1).flatMap((turn) => turn[index] ?? [])));
}

const REPORT_PEAK = `data:text/javascript,import { writeSync } from "node:fs";
  process.on("exit", () => writeSync(3, String(process.resourceUsage().maxRSS)));`;

/** The wall time and peak resident memory of a Node program, its worker threads included. */
export function costOf(command: Command): { seconds: number; megabytes: number } {
  const { milliseconds, report } = execute({ ...command, args: ["--import", REPORT_PEAK, ...command.args] });
  return { seconds: milliseconds / 1000, megabytes: Number(report) / 1024 };
}
