import type { Evaluator, Language, Languages } from "./evaluator.ts";
import { startEvaluator } from "./instance.ts";
import { type CallNative, nativeEvaluator, unavailableAnswer } from "./native.ts";

/** Starts each binary on first use, and again after it crashed or failed to load. */
export function createLanguages(
  compile: (language: Language) => Promise<WebAssembly.Module>,
  callKcl: CallNative = async () => unavailableAnswer("There is no KCL engine here."),
): Languages {
  const kcl = Promise.resolve(nativeEvaluator(callKcl));
  const started = new Map<Language, Promise<Evaluator>>();

  function start(language: Language): Promise<Evaluator> {
    const forget = (): void => {
      if (started.get(language) === evaluator) started.delete(language);
    };
    const evaluator = compile(language).then((module) => startEvaluator(language, module, forget));
    evaluator.catch(forget);
    started.set(language, evaluator);
    return evaluator;
  }

  return { load: (language) => (language === "kcl" ? kcl : (started.get(language) ?? start(language))) };
}
