import { groupOf, identityOf } from "../kube/identity.ts";
import { isObject, type Json, listAt, objectAt, own, stringAt } from "../kube/json.ts";
import { labelsOf } from "../kube/metadata.ts";
import type { SourceDocument } from "../kube/source.ts";
import { titleOf, typeOf } from "../scenario/objects.ts";
import { readable } from "../scenario/repository/documents.ts";
import { roleOf } from "../scenario/roles/assigned.ts";
import type { Scenario } from "../scenario/scenario.ts";
import { stepsOf } from "../scenario/steps.ts";
import type { Reconcile } from "../trace/trace.ts";

/** What the steps of a reconcile asked for, as protobuf JSON. */
export function selectorsIn({ steps }: Pick<Reconcile, "steps">): Json[] {
  const requirements = steps.flatMap(({ passes }) => passes.flatMap(({ response }) => response?.requirements ?? []));
  const selectors = requirements.flatMap((each) => Object.values({ ...each.extraResources, ...each.resources }));
  return selectors.map(({ apiVersion = "", kind = "", matchName, matchLabels, namespace }) => ({
    apiVersion,
    kind,
    name: matchName ?? null,
    matchLabels: matchLabels?.labels ?? null,
    namespace: namespace ?? null,
  }));
}

/** What the steps' own `requirements` ask for, and what a WatchOperation watches. */
export function writtenSelectors(scenario: Scenario): Json[] {
  const watches = scenario.xrs.filter(({ object }) => object.kind === "WatchOperation");
  return [
    ...stepsOf(scenario).flatMap(({ step }) => listAt(step, "requirements", "requiredResources")),
    ...watches.flatMap(({ object }) => objectAt(object, "spec", "watch") ?? []),
  ];
}

function isOfKind(selector: Json, { object }: SourceDocument): boolean {
  const { apiVersion, kind } = identityOf(object);
  return kind === stringAt(selector, "kind") && groupOf(apiVersion) === groupOf(stringAt(selector, "apiVersion") ?? "");
}

function matches(selector: Json, document: SourceDocument): boolean {
  const { name, namespace } = identityOf(document.object);
  const labels = labelsOf(document.object);
  return (
    isOfKind(selector, document) &&
    (stringAt(selector, "name") ?? name) === name &&
    (!namespace || (stringAt(selector, "namespace") || namespace) === namespace) &&
    Object.entries(objectAt(selector, "matchLabels") ?? {}).every(([key, value]) => own(labels, key) === value)
  );
}

/** The nearest objects that match. With none, the nearest of the kind, so that a near miss can be told. */
function nearestFor(selector: Json, { required, elsewhere }: Scenario): SourceDocument[] {
  const first = (accepts: (document: SourceDocument) => boolean): SourceDocument[] | undefined =>
    required.some(accepts) ? [] : elsewhere.map((tier) => tier.filter(accepts)).find(({ length }) => length > 0);
  return first((each) => matches(selector, each)) ?? first((each) => isOfKind(selector, each)) ?? [];
}

/** The scenario with the objects elsewhere in its repository that these selectors ask for. Undefined if there are none. */
export function withLookedUp(scenario: Scenario, selectors: readonly Json[]): Scenario | undefined {
  const keyOf = (document: SourceDocument): string => `${typeOf(document.object)} ${titleOf(document)}`;
  const distinct = new Map(selectors.filter(isObject).map((selector) => [JSON.stringify(selector), selector]));
  const asked = new Set([...distinct.values()].flatMap((selector) => nearestFor(selector, scenario)).map(keyOf));
  const present = new Set([...scenario.required, ...scenario.observed, ...scenario.xrs].map(keyOf));
  // Of several with one name the nearest is the one in the cluster, even if a further one would match.
  const found = scenario.elsewhere
    .flat()
    .filter((each) => asked.has(keyOf(each)) && !present.has(keyOf(each)) && present.add(keyOf(each)))
    .map(readable);
  if (found.length === 0) return undefined;
  const given = found.map((each) =>
    roleOf(each, { role: "required", why: "It is the nearest that a lookup asks for." }),
  );
  const files = new Set(found.map(({ file }) => file));
  const kept = scenario.roles.filter(
    ({ role, range, object }) =>
      role !== "none" || !files.has(range.file) || (object && !given.some((each) => each.object === object)),
  );
  return { ...scenario, required: [...scenario.required, ...found], roles: [...kept, ...given] };
}
