import { isObject, listAt, own, stringAt } from "../../kube/json.ts";
import { memo } from "../../kube/memo.ts";
import { stringMapAt } from "../../kube/metadata.ts";
import type { Files, SourceRange } from "../../kube/source.ts";
import type { ResourceSelectorJson } from "../../protocol/messages.ts";
import type { Definition } from "../../trace/notes.ts";
import type { Pass } from "../../trace/trace.ts";
import { type StepRun, stepRange } from "../evidence.ts";

/** What a pass asked for, under either name of the field. */
export function selectorsOf({ response }: Pass): Map<string, ResourceSelectorJson> {
  return new Map(Object.entries({ ...response?.requirements?.extraResources, ...response?.requirements?.resources }));
}

function bootstrapSelectors({ source }: StepRun): [string, ResourceSelectorJson][] {
  return listAt(source?.step, "requirements", "requiredResources")
    .filter(isObject)
    .map((entry) => {
      const [apiVersion, kind, namespace, matchName] = ["apiVersion", "kind", "namespace", "name"].map((key) =>
        stringAt(entry, key),
      );
      const match = matchName ? { matchName } : { matchLabels: { labels: stringMapAt(entry, "matchLabels") } };
      return [stringAt(entry, "requirementName") ?? "", { apiVersion, kind, namespace, ...match }];
    });
}

/** Everything that a step asked for in any pass, or in the Composition. A later pass's selector wins. */
export const lookupsOf = memo(
  (run: StepRun): ReadonlyMap<string, ResourceSelectorJson> =>
    new Map([...bootstrapSelectors(run), ...run.step.passes.flatMap((pass) => [...selectorsOf(pass)])]),
);

/** How many objects a pass was given under a key. Undefined when the key was not delivered at all. */
export function deliveredCount({ request }: Pass, key: string): number | undefined {
  const delivered = own(request.requiredResources, key) ?? own(request.extraResources, key);
  return delivered && (delivered.items?.length ?? 0);
}

export function lookupRange(run: StepRun, key: string): SourceRange | undefined {
  const noted = run.step.passes.flatMap(({ notes }) => notes?.requirements ?? []).findLast(({ name }) => name === key);
  const index = bootstrapSelectors(run).findIndex(([name]) => name === key);
  return (
    noted?.range ?? (index < 0 ? stepRange(run) : run.source?.locate(["requirements", "requiredResources", index]))
  );
}

/** Whether the step's code has a requirement of this name, which a call that failed may not have got as far as. */
export function isDeclared(files: Files, run: StepRun, { name, range }: Definition): boolean {
  if (lookupsOf(run).has(name) || run.final.notes?.requirements?.some((each) => each.name === name)) return true;
  const spellings = [`${name}:`, `${name}":`, `requirement ${name} `, `requirement "${name}"`];
  const extension = range?.file.slice(range.file.lastIndexOf(".")) ?? "";
  const inline = range?.file === run.source?.locate([]).file;
  const code = inline
    ? [JSON.stringify(run.source?.step.input ?? "").replaceAll('\\"', '"')]
    : [...files].filter(([file]) => file.endsWith(extension)).map(([, text]) => text);
  return code.some((text) => /requirement/.test(text) && spellings.some((spelling) => text.includes(spelling)));
}
