import { LRUCache } from "lru-cache";
import { memo } from "../../kube/memo.ts";
import type { Files } from "../../kube/source.ts";
import type { Evaluator } from "../../languages/evaluator.ts";
import { BuiltModule, type Failure } from "./binary.ts";
import { type ModuleFiles, type Sources, sourcesOf } from "./sources.ts";

export type Build =
  | { readonly module: BuiltModule; readonly failure?: undefined }
  | { readonly module?: undefined; readonly failure: Failure };

const KEPT_MODULES = 8;

const buildsIn = memo(
  (_evaluator: Evaluator) =>
    new LRUCache<string, Build>({ max: KEPT_MODULES, dispose: (old) => old.module?.release() }),
);
const contentsOf = memo((_files: Files) => new Map<string, { readonly sources: Sources; readonly key: string }>());
let built = 0;

/** Builds a module once for each content. A later build may release it, so use it before the next `await`. */
export function buildModule(evaluator: Evaluator, scenario: ModuleFiles, folder: string): Build {
  const { sources, key } = contentOf(scenario, folder);
  const known = buildsIn(evaluator).get(key);
  if (known) return known;
  built += 1;
  const failure = evaluator.call<Failure | null>("build", { module: built, ...sources });
  const build = failure ? { failure } : { module: new BuiltModule(evaluator, built) };
  buildsIn(evaluator).set(key, build);
  return build;
}

function contentOf(scenario: ModuleFiles, folder: string): { readonly sources: Sources; readonly key: string } {
  const known = contentsOf(scenario.files).get(folder);
  if (known) return known;
  const sources = sourcesOf(scenario, folder);
  const content = { sources, key: JSON.stringify(sources) };
  contentsOf(scenario.files).set(folder, content);
  return content;
}
