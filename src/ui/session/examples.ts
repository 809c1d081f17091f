import { create } from "zustand";
import type { Example } from "../../scenario/examples.ts";
import type { ExampleResult } from "../../trace/example-result.ts";

/** The examples that the files hold, and how each last ran. */
export interface Examples {
  readonly list: readonly Example[];
  /** It stays while an edit has broken its XR, and it is missing from the list. */
  readonly open?: Example;
  readonly results: ReadonlyMap<string, ExampleResult>;
  /** The ids of those whose result is from before an edit that affects them. */
  readonly outdated: ReadonlySet<string>;
}

export const useExamples = create<Examples>(() => ({ list: [], results: new Map(), outdated: new Set() }));

export function setResult(id: string, result: ExampleResult): void {
  useExamples.setState((examples) => {
    const outdated = new Set(examples.outdated);
    const same = !outdated.delete(id) && JSON.stringify(examples.results.get(id)) === JSON.stringify(result);
    return same ? examples : { results: new Map(examples.results).set(id, result), outdated };
  });
}

/** The file that holds, or would hold, the open example's settings and timeline. */
export function settingsFile(examples = useExamples.getState()): string {
  return examples.open?.settings ?? "scenario.yaml";
}
