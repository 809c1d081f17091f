import type { Language } from "../languages/evaluator.ts";

type Compile = (language: Language) => Promise<WebAssembly.Module>;

/** Compiles each binary once. A failure is not kept, so the next run tries again. */
export function compiledOnce(compile: Compile): Compile {
  const modules = new Map<Language, Promise<WebAssembly.Module>>();
  return (language) => {
    const module = modules.get(language) ?? compile(language);
    modules.set(language, module);
    module.catch(() => modules.delete(language));
    return module;
  };
}
