import type { Files } from "../../kube/source.ts";
import type { Evaluator } from "../../languages/evaluator.ts";
import { BuiltModule, type Failure } from "./binary.ts";
import { Recent } from "./recent.ts";
import { type ModuleFiles, type Sources, sourcesOf } from "./sources.ts";

export type Build =
  | { readonly module: BuiltModule; readonly failure?: undefined }
  | { readonly module?: undefined; readonly failure: Failure };

const KEPT_MODULES = 8;

const builds = new WeakMap<Evaluator, Recent<Build>>();
const contents = new WeakMap<Files, Map<string, { readonly sources: Sources; readonly key: string }>>();
let built = 0;

/** Builds a module once for each content. A later build may release it, so use it before the next `await`. */
export function buildModule(evaluator: Evaluator, scenario: ModuleFiles, folder: string): Build {
  const { sources, key } = contentOf(scenario, folder);
  const kept = builds.get(evaluator) ?? new Recent<Build>(KEPT_MODULES, { dropped: (old) => old.module?.release() });
  builds.set(evaluator, kept);
  return kept.get(key, () => {
    built += 1;
    const failure = evaluator.call<Failure | null>("build", { module: built, ...sources });
    return failure ? { failure } : { module: new BuiltModule(evaluator, built) };
  });
}

function contentOf(scenario: ModuleFiles, folder: string): { readonly sources: Sources; readonly key: string } {
  const known = contents.get(scenario.files)?.get(folder);
  if (known) return known;
  const sources = sourcesOf(scenario, folder);
  const content = { sources, key: JSON.stringify(sources) };
  contents.set(scenario.files, new Map(contents.get(scenario.files)).set(folder, content));
  return content;
}

/** Computes something once for each built module. */
export function perModule<Value extends object>(compute: (module: BuiltModule) => Value): typeof compute {
  const known = new WeakMap<BuiltModule, Value>();
  return (module) => {
    const value = known.get(module) ?? compute(module);
    known.set(module, value);
    return value;
  };
}
