import { identityOf } from "../../kube/identity.ts";
import { type JsonObject, listAt, stringAt } from "../../kube/json.ts";
import { type Labels, stringMapAt } from "../../kube/metadata.ts";
import type { Trace } from "../../trace/trace.ts";
import { keyOf, type LiveCluster } from "./live-cluster.ts";

/** Each round follows one more link of a chain of lookups. A function that never stops asking must not stop us. */
const MOST_ROUNDS = 25;

interface Lookup {
  readonly apiVersion: string;
  readonly kind: string;
  readonly namespace: string;
  readonly name?: string;
  readonly labels: Labels;
}

/** What the steps' own `requirements` ask for, before any function has run. */
function declaredLookups(compositions: readonly JsonObject[]): Lookup[] {
  return compositions
    .flatMap((composition) => listAt(composition, "spec", "pipeline"))
    .flatMap((step) => listAt(step, "requirements", "requiredResources"))
    .map((entry) => ({
      apiVersion: stringAt(entry, "apiVersion") ?? "",
      kind: stringAt(entry, "kind") ?? "",
      namespace: stringAt(entry, "namespace") ?? "",
      name: stringAt(entry, "name"),
      labels: stringMapAt(entry, "matchLabels"),
    }));
}

function requestedLookups({ reconciles, crossplane }: Trace): Lookup[] {
  const isV1 = crossplane === "v1.20";
  return reconciles
    .flatMap(({ steps }) => steps)
    .flatMap(({ passes }) => passes)
    .flatMap(({ response }) => [response?.requirements?.extraResources, isV1 ? {} : response?.requirements?.resources])
    .flatMap((selectors = {}) => Object.values(selectors))
    .map(({ apiVersion = "", kind = "", namespace = "", matchName, matchLabels }) => ({
      apiVersion,
      kind,
      namespace: isV1 ? "" : namespace,
      name: matchName,
      labels: matchLabels?.labels ?? {},
    }));
}

function fetch(cluster: LiveCluster, { name, labels, ...place }: Lookup): Promise<JsonObject[]> {
  if (name !== undefined) return cluster.named([{ ...place, name }]);
  return cluster.find(place, { namespace: place.namespace, everywhere: true, labels });
}

/**
 * The requirements loop, against the live cluster: run with what has been found, fetch what was asked for, and again
 * until nothing new is asked. What only an earlier round asked for, for want of an answer, is left out.
 */
export async function readRequired(
  cluster: LiveCluster,
  compositions: readonly JsonObject[],
  runWith: (required: readonly JsonObject[]) => Promise<Trace | undefined>,
): Promise<JsonObject[]> {
  const declared = declaredLookups(compositions);
  const answers = new Map<string, readonly JsonObject[]>();
  const distinct = (objects: readonly JsonObject[]): JsonObject[] => [
    ...new Map(objects.map((object) => [keyOf(identityOf(object)), object])).values(),
  ];
  let lookups = declared;
  for (let round = 0; round < MOST_ROUNDS; round++) {
    for (const lookup of lookups) {
      if (!answers.has(JSON.stringify(lookup))) answers.set(JSON.stringify(lookup), await fetch(cluster, lookup));
    }
    const found = distinct([...answers.values()].flat());
    const trace = await runWith(found);
    if (!trace) return found;
    lookups = [...declared, ...requestedLookups(trace)];
    const asked = lookups.map((lookup) => answers.get(JSON.stringify(lookup)));
    if (asked.every((answer) => answer !== undefined)) return distinct(asked.flat());
  }
  cluster.gaps.add(`the functions still asked for other objects after ${MOST_ROUNDS} rounds`);
  return distinct([...answers.values()].flat());
}
