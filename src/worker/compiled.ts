import type { Binary } from "../languages/evaluator.ts";

type Compile = (binary: Binary) => Promise<WebAssembly.Module>;

/** Compiles each binary once. A failure is not kept, so the next run tries again. */
export function compiledOnce(compile: Compile): Compile {
  const modules = new Map<Binary, Promise<WebAssembly.Module>>();
  return (binary) => {
    const module = modules.get(binary) ?? compile(binary);
    modules.set(binary, module);
    module.catch(() => modules.delete(binary));
    return module;
  };
}
