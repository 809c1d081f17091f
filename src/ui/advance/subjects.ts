import { displayName, type Identity, identityOf, type Kind } from "../../kube/identity.ts";
import type { JsonObject } from "../../kube/json.ts";
import type { ResourceSelectorJson } from "../../protocol/messages.ts";
import type { Reconcile, Trace } from "../../trace/trace.ts";
import { objectsIn } from "../passes/received-row.ts";

/** An object that an event can change. */
export interface Subject {
  readonly identity: Identity;
  readonly label: string;
  readonly relation:
    | "Required"
    | "Required, but missing"
    | "Composed"
    | "The XR"
    | "The claim"
    | "Changed by an event"
    | "Deleted";
  /** Absent while it does not exist. */
  readonly object?: JsonObject;
}

export function identityKey(identity: Identity): string {
  return `${identity.apiVersion} ${displayName(identity)}`;
}

function selectorsOf({ steps }: Reconcile): ResourceSelectorJson[] {
  return steps.flatMap(({ passes }) => {
    const { resources, extraResources } = passes.at(-1)?.response?.requirements ?? {};
    return [...Object.values(resources ?? {}), ...Object.values(extraResources ?? {})];
  });
}

function requiredObjects({ steps }: Reconcile): JsonObject[] {
  return steps.flatMap(({ passes }) => {
    const { requiredResources, extraResources } = passes.at(-1)?.request ?? {};
    return [...Object.values(requiredResources ?? {}), ...Object.values(extraResources ?? {})].flatMap(objectsIn);
  });
}

/** An object that an event acted on, as it is at the end of the run: null if it is gone. Undefined for any other. */
export function stateAtEnd(trace: Trace | undefined, identity: Identity): JsonObject | null | undefined {
  return trace?.eventTargets?.find((target) => identityKey(target.identity) === identityKey(identity))?.object;
}

/** The objects as they exist, which an XR that no watch woke has not seen. */
export function subjectsOf(reconcile: Reconcile, trace: Trace | undefined): Subject[] {
  const subjects = new Map<string, Subject>();
  function add(relation: Subject["relation"], identity: Identity, object?: JsonObject): void {
    subjects.set(identityKey(identity), { identity, relation, object, label: displayName(identity) });
  }
  for (const object of requiredObjects(reconcile)) add("Required", identityOf(object), object);
  for (const { apiVersion = "", kind = "", namespace = "", matchName: name } of selectorsOf(reconcile)) {
    const identity = { apiVersion, kind, namespace, name: name ?? "" };
    const found = [identity, { ...identity, namespace: "" }].some((one) => subjects.has(identityKey(one)));
    if (name && !found) add("Required, but missing", identity);
  }
  for (const object of Object.values(reconcile.composed)) add("Composed", identityOf(object), object);
  if (reconcile.composite && !reconcile.operation) add("The XR", identityOf(reconcile.composite), reconcile.composite);
  if (reconcile.claim?.object) add("The claim", identityOf(reconcile.claim.object), reconcile.claim.object);
  for (const { identity, object } of trace?.eventTargets ?? []) {
    const { relation = "Changed by an event" } = subjects.get(identityKey(identity)) ?? {};
    if (object) add(relation === "Required, but missing" ? "Required" : relation, identity, object);
    else if (relation !== "Required, but missing") add("Deleted", identity);
  }
  return [...subjects.values()];
}

/** The kinds that Crossplane reads or writes for this XR. */
export function kindsOf(reconcile: Reconcile): Kind[] {
  const objects = [...requiredObjects(reconcile), ...Object.values(reconcile.composed)];
  const kinds = [...selectorsOf(reconcile), ...objects.map(identityOf)];
  return [
    ...new Map(kinds.map(({ apiVersion = "", kind = "" }) => [`${apiVersion} ${kind}`, { apiVersion, kind }])).values(),
  ];
}
