import { type Binary, type Evaluator, EvaluatorCrash } from "./evaluator.ts";
import { createGoRuntime } from "./generated/wasm-exec.ts";
import type { GoRuntime } from "./go-runtime.ts";
import { sandbox } from "./sandbox.ts";

/** Undefined when Go exited during the call. */
type Dispatch = (operation: string, argument: string) => string | undefined;

const NAMES: Record<Binary, string> = {
  cue: "CUE evaluator",
  hcl: "HCL evaluator",
  template: "template evaluator",
  cel: "CEL evaluator",
  "custom-resources": "API server",
  "built-in-kinds": "API server",
};

/** 128 MB. */
const HEAD_ROOM_PAGES = 2048;

/** Starts a binary. `onCrash` is called when it can no longer be trusted. */
export async function startEvaluator(
  binary: Binary,
  module: WebAssembly.Module,
  onCrash: () => void,
): Promise<Evaluator> {
  let printed = "";
  let dispatch: Dispatch | undefined;
  const go = createGoRuntime({
    ...sandbox((text) => {
      if (printed.length < 2_000) printed += text;
    }),
    fixpointServe: (served: Dispatch) => {
      dispatch = served;
    },
  });
  // Collecting less often is a fifth faster. The soft limit makes Go collect harder before it reaches the hard one.
  go.env = { GOGC: "400", GOMEMLIMIT: "400MiB" };
  // A timer that fired into a dead program would throw where nothing can catch it.
  const stopTimers = (): void => {
    for (const timer of go._scheduledTimeouts.values()) clearTimeout(timer);
    go._scheduledTimeouts.clear();
  };
  go.exit = stopTimers;
  const setMoment = simulateMoment(go);
  const instance = await WebAssembly.instantiate(module, go.importObject);

  // Each growth makes the host collect its own garbage, and Go would grow a little at a time. Untouched pages cost nothing.
  if (instance.exports.mem instanceof WebAssembly.Memory) instance.exports.mem.grow(HEAD_ROOM_PAGES);

  const crash = (cause: unknown): EvaluatorCrash => {
    stopTimers();
    onCrash();
    return new EvaluatorCrash(`the ${NAMES[binary]} ${causeOfDeath(cause, printed)}`);
  };
  const running = go.run(instance);
  if (!dispatch) throw crash(await running.catch((error: unknown) => error));

  return {
    setMoment,
    call(operation, argument) {
      const text = JSON.stringify(argument ?? null);
      let answer: string | undefined;
      printed = "";
      try {
        answer = dispatch?.(operation, text);
      } catch (error) {
        throw crash(error);
      }
      if (answer === undefined) throw crash(undefined);
      if (answer.startsWith("!")) throw new Error(answer.slice(1));
      return JSON.parse(answer.slice(1));
    },
  };
}

function causeOfDeath(thrown: unknown, printed: string): string {
  if (printed.includes("out of memory")) return "used more than its 512 MB of memory";
  // Firefox throws an InternalError where others throw a RangeError.
  const overflowed = thrown instanceof Error && (thrown instanceof RangeError || thrown.name === "InternalError");
  if (overflowed || printed.includes("stack overflow"))
    return "ran out of stack, as the code nests or recurses too deeply";
  return `crashed: ${printed.split("\n")[0] || String(thrown)}`;
}

/** Replaces the two imports through which Go learns the time of day and gets random bytes. */
function simulateMoment(go: GoRuntime): Evaluator["setMoment"] {
  let now = Date.UTC(2024, 0, 1);
  let state = 0;
  const { gojs } = go.importObject;
  gojs["runtime.walltime"] = (stackPointer) => {
    const at = stackPointer >>> 0;
    go.mem.setBigInt64(at + 8, BigInt(Math.floor(now / 1000)), true);
    go.mem.setInt32(at + 16, Math.floor((now % 1000) * 1e6), true);
  };
  gojs["runtime.getRandomData"] = (stackPointer) => {
    const at = stackPointer >>> 0;
    const bytes = new Uint8Array(go.mem.buffer, go.mem.getUint32(at + 8, true), go.mem.getUint32(at + 16, true));
    for (let i = 0; i < bytes.length; i++) {
      state = (state + 0x9e3779b9) | 0;
      const mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
      bytes[i] = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97) >>> 24;
    }
  };
  return (moment) => {
    now = moment.now;
    state = moment.seed | 0;
  };
}
