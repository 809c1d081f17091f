import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { Socket } from "node:net";
import { homedir, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { LIMITS } from "../kube/limits.ts";
import { crashedAnswer, unavailableAnswer } from "../languages/native.ts";

const PLATFORM = `${process.platform}-${process.arch}`;

/** The platform is in the name, so that a package built elsewhere finds no program in place of a wrong one. */
export const KCL_PROGRAM = `kcl-${PLATFORM}${process.platform === "win32" ? ".exe" : ""}`;

const NOT_BUILT_HERE = `This copy of Fixpoint has no KCL engine for ${PLATFORM}: install Fixpoint from its git repository on this machine, with Go present, to build one.`;

function causeOfDeath(printed: string, ending: string): string {
  if (/out of memory|memory allocation of/.test(printed))
    return `used more than its ${LIMITS.evaluatorBytes / 2 ** 20} MB of memory`;
  if (/SIGSEGV|SIGBUS|stack overflow|0xc00000fd/i.test(printed + ending))
    return "ran out of stack, as the code nests or recurses too deeply";
  return `crashed: ${printed.trim().split("\n")[0] || ending}`;
}

/** One life of the program. It ends by itself once its input closes, as it does when this thread or process ends. */
class KclProcess {
  readonly #child: ChildProcessWithoutNullStreams;
  #answer: ((line: string) => void) | undefined;
  ended = false;

  constructor(program: string, cache: string) {
    const scratch = mkdtempSync(join(tmpdir(), "fixpoint-kcl-"));
    const flags = ["-cache", cache, "-memory", String(LIMITS.evaluatorBytes)];
    this.#child = spawn(program, flags, { cwd: scratch, env: {}, windowsHide: true });
    let printed = "";
    const end = (answer: string): void => {
      this.ended = true;
      rmSync(scratch, { recursive: true, force: true });
      this.#answer?.(answer);
    };
    this.#child.stderr.on("data", (chunk) => {
      if (printed.length < 2_000) printed += chunk;
    });
    // A write to a process that has died fails, and its death is reported below.
    this.#child.stdin.on("error", () => {});
    this.#child.on("error", () => end(unavailableAnswer(NOT_BUILT_HERE)));
    this.#child.on("close", (status, signal) =>
      end(crashedAnswer(`the KCL engine ${causeOfDeath(printed, signal ?? `exit status ${status}`)}`)),
    );
    createInterface({ input: this.#child.stdout }).on("line", (line) => {
      // The engine leaks, and says when it has grown enough to be replaced.
      const grown = line.startsWith("~");
      if (grown) this.end();
      this.#answer?.(grown ? line.slice(1) : line);
    });
  }

  call(request: string): Promise<string> {
    this.#keepAlive("ref");
    this.#child.stdin.write(`${request}\n`);
    return new Promise((resolve) => {
      this.#answer = (line) => {
        this.#answer = undefined;
        this.#keepAlive("unref");
        resolve(line);
      };
    });
  }

  end(): void {
    this.ended = true;
    this.#child.stdin.end();
  }

  #keepAlive(method: "ref" | "unref"): void {
    this.#child[method]();
    for (const pipe of this.#child.stdio) if (pipe instanceof Socket) pipe[method]();
  }
}

/**
 * The program in this folder, started on first use and again after it ends. Calls take turns, and aborting one that
 * is running ends the program.
 */
export function kclProgramIn(
  folder: URL,
  cache: string = resolve(process.env.KCL_PKG_PATH || join(homedir(), ".kcl", "kpm")),
): (request: string, signal?: AbortSignal) => Promise<string> {
  let current: KclProcess | undefined;
  let turn: Promise<unknown> = Promise.resolve();

  async function call(request: string, signal?: AbortSignal): Promise<string> {
    if (signal?.aborted) return crashedAnswer("the KCL engine was stopped");
    if (!current || current.ended) current = new KclProcess(fileURLToPath(new URL(KCL_PROGRAM, folder)), cache);
    const stop = current.end.bind(current);
    signal?.addEventListener("abort", stop);
    const answer = await current.call(request);
    signal?.removeEventListener("abort", stop);
    return answer;
  }

  return (request, signal) => {
    const answer = turn
      .then(() => call(request, signal))
      .catch((error: unknown) => unavailableAnswer(`The KCL engine cannot be started: ${error}.`));
    turn = answer;
    return answer;
  };
}
