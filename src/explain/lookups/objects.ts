import { displayName, type Identity, identityOf } from "../../kube/identity.ts";
import { objectAt } from "../../kube/json.ts";
import { builtInKind } from "../../kube/kinds.ts";
import type { SourceDocument } from "../../kube/source.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import type { Described } from "./differences.ts";

export interface Known extends Described {
  readonly source: SourceDocument;
}

/** The objects that the user's files put in the cluster by a time, in one list for each apiVersion and kind. */
export function objectsByKind(scenario: Scenario): (time: number) => Known[][] {
  const byEvents = new Map<number, Known[][]>();
  return (time) => {
    const events = scenario.settings.timeline.filter(
      ({ at, type }) => at <= time && /^(apply|delete)$/.test(type),
    ).length;
    const kinds = byEvents.get(events) ?? grouped(objectsAt(scenario, time));
    byEvents.set(events, kinds);
    return kinds;
  };
}

function grouped(objects: readonly Known[]): Known[][] {
  const kinds = new Map<string, Known[]>();
  for (const object of objects) {
    const key = `${object.identity.apiVersion} ${object.identity.kind}`;
    if (!kinds.has(key)) kinds.set(key, []);
    kinds.get(key)?.push(object);
  }
  return [...kinds.values()];
}

function objectsAt({ required, observed, credentials, settings }: Scenario, time: number): Known[] {
  const inCluster = settings.world === "cluster";
  const placed = (identity: Identity): Identity =>
    inCluster && identity.namespace === "" && builtInKind(identity)?.namespaced
      ? { ...identity, namespace: "default" }
      : identity;
  const keyOf = (identity: Identity): string => `${identity.apiVersion} ${displayName(placed(identity))}`;
  const known = new Map<string, Known>();
  const put = (source: SourceDocument): void => {
    const identity = placed(identityOf(source.object));
    const labels = Object.entries({
      ...known.get(keyOf(identity))?.labels,
      ...objectAt(source.object, "metadata", "labels"),
    });
    known.set(keyOf(identity), {
      identity,
      labels: Object.fromEntries(labels.filter(([, value]) => value !== null)),
      source,
    });
  };
  for (const source of [...required, ...observed, ...credentials]) put(source);
  for (const event of inCluster ? settings.timeline.filter(({ at }) => at <= time) : []) {
    if (event.type === "apply") put(event.document);
    if (event.type === "delete") known.delete(keyOf(event.object));
  }
  return [...known.values()];
}
