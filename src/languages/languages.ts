import type { Binary, Evaluator, Languages } from "./evaluator.ts";
import { startEvaluator } from "./instance.ts";
import { type CallNative, nativeEvaluator, unavailableAnswer } from "./native.ts";

/** Starts each binary on first use, and again after it crashed or failed to load. */
export function createLanguages(
  compile: (binary: Binary) => Promise<WebAssembly.Module>,
  callKcl: CallNative = async () => unavailableAnswer("There is no KCL engine here."),
): Languages {
  const kcl = Promise.resolve(nativeEvaluator(callKcl));
  const started = new Map<Binary, Promise<Evaluator>>();
  const running = new Map<Binary, Evaluator>();

  function start(binary: Binary): Promise<Evaluator> {
    const forget = (): void => {
      if (started.get(binary) !== starting) return;
      started.delete(binary);
      running.delete(binary);
    };
    const starting = compile(binary).then((module) => startEvaluator(binary, module, forget));
    starting.then((evaluator) => running.set(binary, evaluator), forget);
    started.set(binary, starting);
    return starting;
  }

  return {
    load: (binary) => (binary === "kcl" ? kcl : (started.get(binary) ?? start(binary))),
    loaded: (binary) => running.get(binary),
  };
}
