import { isObject, listAt, own, type Path, stringAt } from "../../kube/json.ts";
import { memo } from "../../kube/memo.ts";
import { stringMapAt } from "../../kube/metadata.ts";
import type { SourceRange } from "../../kube/source.ts";
import type { ResourceJson, ResourceSelectorJson } from "../../protocol/messages.ts";
import type { RequirementDefinition } from "../../trace/notes.ts";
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

/** The objects that a pass was given under a key. Undefined when the key was not delivered at all. */
export function deliveredTo({ request }: Pass, key: string): readonly ResourceJson[] | undefined {
  const delivered = own(request.requiredResources, key) ?? own(request.extraResources, key);
  return delivered && (delivered.items ?? []);
}

export function deliveredCount(pass: Pass, key: string): number | undefined {
  return deliveredTo(pass, key)?.length;
}

function definitionOf(run: StepRun, key: string): RequirementDefinition | undefined {
  const noted = run.step.passes.flatMap(({ notes }) => notes?.requirements ?? []).findLast(({ name }) => name === key);
  const index = bootstrapSelectors(run).findIndex(([name]) => name === key);
  if (noted?.range || index < 0) return noted;
  const at = (...path: Path) => run.source?.locate(["requirements", "requiredResources", index, ...path]);
  const fields = ["apiVersion", "kind", "namespace", "matchName", "matchLabels"].map((field) => ({
    path: [field],
    range: at(field === "matchName" ? "name" : field),
    reads: [],
  }));
  return { name: key, range: at(), fields };
}

export function lookupRange(run: StepRun, key: string): SourceRange | undefined {
  return definitionOf(run, key)?.range ?? stepRange(run);
}

export type SelectorField = NonNullable<RequirementDefinition["fields"]>[number];

/** Where a field of a selector is written, or else the field that holds it. */
export function selectorField(run: StepRun, key: string, path: Path): SelectorField | undefined {
  const leading = definitionOf(run, key)?.fields?.filter((field) =>
    field.path.every((step, index) => step === path[index]),
  );
  return leading?.find((field) => field.path.length === path.length) ?? leading?.[0];
}

/** Whether the step's code has a requirement of this name, which a call that failed may not have got as far as. */
export function isDeclared(run: StepRun, key: string): boolean {
  return (
    lookupsOf(run).has(key) || (run.final.notes?.reads ?? []).some(({ name, declared }) => name === key && declared)
  );
}
