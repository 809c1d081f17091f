import { printFieldPath } from "../../kube/field-path/syntax.ts";
import { type Identity, identityOf } from "../../kube/identity.ts";
import { isObject, type Json, type JsonObject, listAt, objectAt, type Path, stringAt } from "../../kube/json.ts";
import { CONFIG_REFERENCE, credentialWriters } from "../../kube/references/credentials.ts";
import { referencesOf } from "../../kube/references/fields.ts";
import { TargetIndex } from "../../kube/references/targets.ts";
import { isUsage, usageEnds } from "../../kube/usage.ts";
import type { PatchNote, Withheld } from "../notes.ts";
import type { Pass, Trace } from "../trace.ts";
import { arrivalsIn } from "./arrivals.ts";
import { type Edge, exists, type Node, rootOf, stateAt } from "./graph.ts";
import { awaitedResources, finalPasses, type Nodes } from "./nodes.ts";

const EDGE_OF_CAUSE: Record<Withheld["cause"], Edge["type"]> = {
  deferred: "value",
  guard: "guard",
  sequence: "sequence",
  patch: "patch",
};

/** A shorter value may be in two resources by chance. */
const DISTINCTIVE = 12;

const lastKey = (path: Path): string => String(path.findLast((key) => typeof key === "string"));

export function* references(all: readonly Node[]): Generator<Edge> {
  const nodeOf = new Map(all.flatMap((node) => (node.object ? [[node.object, node] as const] : [])));
  const index = new TargetIndex(nodeOf.keys());
  for (const [object, to] of nodeOf) {
    for (const reference of to.role === "composed" ? referencesOf(object) : []) {
      const { objects, guessed } = index.find(object, reference);
      for (const from of guessed && objects.length > 1 ? [] : objects.flatMap((each) => nodeOf.get(each) ?? [])) {
        const { path } = reference;
        if (rootOf(from) === rootOf(to))
          yield { from, to, type: "reference", label: lastKey(path), range: to.range, narrowTo: path };
      }
    }
  }
}

/** provider-kubernetes and provider-helm wait for the cluster that they go to, and the first for what it names. */
export function* prerequisites(all: readonly Node[], nodes: Nodes): Generator<Edge> {
  const writerFor = credentialWriters(all.flatMap(({ object }) => (object ? [object] : [])));
  for (const to of all) {
    const { object, role, range } = to;
    if (object === undefined || role !== "composed") continue;
    const writer = writerFor(object);
    const needs: [Identity, Path][] = writer ? [[identityOf(writer), CONFIG_REFERENCE]] : [];
    for (const reference of listAt(object, "spec", "references")) {
      const key = objectAt(reference, "dependsOn") ? "dependsOn" : "patchesFrom";
      const given = (field: keyof Identity): string => stringAt(reference, key, field) ?? identityOf(object)[field];
      const [apiVersion, kind, namespace, name] = [
        given("apiVersion"),
        given("kind"),
        given("namespace"),
        given("name"),
      ];
      needs.push([{ apiVersion, kind, namespace, name }, [key]]);
    }
    for (const [identity, path] of needs) {
      const from = nodes.withIdentity(identity);
      if (from && rootOf(from) === rootOf(to))
        yield { from, to, type: "reference", label: lastKey(path), range, narrowTo: path };
    }
  }
}

export function* usages(all: readonly Node[], nodes: Nodes): Generator<Edge> {
  for (const via of all) {
    if (!via.object || !isUsage(identityOf(via.object))) continue;
    const { of, by } = usageEnds(via.object);
    const [from, to] = [of, by].map((end) => end && nodes.withIdentity(end));
    if (from && to && rootOf(from) === rootOf(to))
      yield { from, to, type: "usage", label: via.name, range: via.range, via };
    else if (from && rootOf(from) === rootOf(via))
      yield { from, to: via, type: "usage", label: "of", range: via.range };
  }
}

/** Patches from one resource to the XR's status or the environment, and from there to another. */
function* patches(notes: readonly PatchNote[], named: (name: string) => Node | undefined): Generator<Edge> {
  const place = ({ object, path }: PatchNote["to"]): string => `${object === "environment"} ${path}`;
  const supplying = notes.filter(({ from }) => from[0]?.object === "observed resource");
  const suppliers = new Map(supplying.map(({ to, resource }) => [place(to), resource]));
  for (const { resource, from: sources, to: destination, range } of notes) {
    const to = destination.object === "desired resource" && named(resource ?? "");
    for (const source of to ? sources : []) {
      const from = named(suppliers.get(place(source)) ?? "");
      if (from && to) yield { from, to, type: "patch", label: source.path, range };
    }
  }
}

function* requirements({ request, notes }: Pass, xr: Node, nodes: Nodes): Generator<Edge> {
  for (const [key, { items = [] }] of Object.entries({ ...request.extraResources, ...request.requiredResources })) {
    const range = notes?.requirements?.find(({ name }) => name === key)?.range;
    for (const from of items.flatMap(({ resource = {} }) => nodes.required(xr, resource) ?? []))
      yield { from, to: xr, type: "requires", label: key, range };
  }
}

/** For each resource that came late: those that had just changed, and whether each may have let it through. */
function openers({ reconciles, providers }: Trace, nodes: Nodes): Map<Node | undefined, ReadonlyMap<string, boolean>> {
  return new Map(
    arrivalsIn(reconciles).flatMap(({ reconcile, created, changed }) => {
      const xr = nodes.xrOf(reconcile);
      const tried = providers?.guards?.filter((guard) => guard.reconcile === reconcile) ?? [];
      return created.map((name) => {
        const proven = tried.flatMap(({ resource, waitedFor }) => (resource === name ? waitedFor : []));
        const verdicts = [...changed.keys()].map(
          (each) => [each, proven.length === 0 || proven.includes(each)] as const,
        );
        return [xr && nodes.child(xr, name), new Map(verdicts)] as const;
      });
    }),
  );
}

/** What the functions said that they waited for, patched or looked up. */
export function* noted(trace: Trace, nodes: Nodes): Generator<Edge> {
  const changedBefore = openers(trace, nodes);
  // A guard reads more than it waits for: what came up only after it had opened did not hold it shut.
  const heldShut = (from: Node, to: Node, withheldAt: number): boolean => {
    const opened = to.history.find(exists)?.reconcile;
    if (opened === undefined) return true;
    const wasAwaited = stateAt(from, opened - 1).state === "ready" && stateAt(from, withheldAt).state !== "ready";
    return changedBefore.get(to)?.get(from.name) ?? wasAwaited;
  };
  for (const [index, reconcile] of trace.reconciles.entries()) {
    const xr = nodes.xrOf(index);
    if (xr === undefined) continue;
    const named = (name: string): Node | undefined => nodes.child(xr, name);
    const passes = finalPasses(reconcile);
    for (const { name, cause, waitsFor } of passes.flatMap(awaitedResources)) {
      for (const { resource, text, range } of waitsFor) {
        const [from, to] = [named(resource?.name ?? text), named(name)];
        if (from && to && (cause !== "guard" || heldShut(from, to, index)))
          yield { from, to, type: EDGE_OF_CAUSE[cause], label: text, range };
      }
    }
    yield* patches(
      passes.flatMap(({ notes }) => notes?.patches ?? []),
      named,
    );
    for (const pass of passes) yield* requirements(pass, xr, nodes);
  }
}

function* stringsIn(value: Json | undefined, path: Path): Generator<readonly [Path, string]> {
  if (typeof value === "string") yield [path, value];
  else if (Array.isArray(value)) for (const [i, item] of value.entries()) yield* stringsIn(item, [...path, i]);
  else if (isObject(value)) for (const [key, child] of Object.entries(value)) yield* stringsIn(child, [...path, key]);
}

/** What code wrote: a provider's own annotation on a resource that it made is not. */
function writtenIn(object: JsonObject, isImported: boolean): Generator<readonly [Path, string]> {
  const { spec = null, data = null } = object;
  const annotations = isImported ? (objectAt(object, "metadata", "annotations") ?? null) : null;
  return stringsIn({ spec, data, metadata: { annotations } }, []);
}

/** An invented value belongs to one resource, so wherever else it turns up, code has carried it from there. */
export function* values({ providers }: Trace, all: readonly Node[], nodes: Nodes): Generator<Edge> {
  const sources = new Map<string, { from: Node; path: Path }>();
  const inventors = new Set<Node>();
  for (const { object, fields } of providers?.invented ?? []) {
    const from = nodes.withIdentity(object);
    for (const { path, value } of from ? fields : []) {
      const isOwn = typeof value === "string" && value.length >= DISTINCTIVE && /\d/.test(value);
      if (from && path[0] === "metadata") inventors.add(from);
      if (!from || !isOwn || value === object.name || value === stringAt(from.object, "metadata", "creationTimestamp"))
        continue;
      const isShared = sources.has(value) && sources.get(value)?.from !== from;
      if (!sources.has(value) || (isShared && lastKey(path) === "id")) sources.set(value, { from, path });
    }
  }
  for (const to of sources.size > 0 ? all : []) {
    for (const [path, text] of to.object && to.role !== "required" ? writtenIn(to.object, !inventors.has(to)) : []) {
      for (const word of new Set([text, ...text.split(/[\s"',@=]+/)])) {
        const source = sources.get(word);
        const label = source && printFieldPath(source.path);
        if (source && label && rootOf(source.from) === rootOf(to))
          yield { from: source.from, to, type: "value", label, range: to.range, narrowTo: path };
      }
    }
  }
}

/** A resource that appeared when just one other had changed waited for that. Among several, a re-run has to tell. */
export function* guards({ reconciles, providers }: Trace, nodes: Nodes): Generator<Edge> {
  const sole = arrivalsIn(reconciles).flatMap(({ reconcile, created, changed }) =>
    changed.size === 1 ? created.map((resource) => ({ reconcile, resource, waitedFor: [...changed.keys()] })) : [],
  );
  for (const { reconcile, resource, waitedFor } of [...sole, ...(providers?.guards ?? [])]) {
    const xr = nodes.xrOf(reconcile);
    const to = xr && nodes.child(xr, resource);
    for (const from of waitedFor.flatMap((name) => (xr && nodes.child(xr, name)) ?? []))
      if (to) yield { from, to, type: "guard", label: "", range: to.range, narrowTo: "guard" };
  }
}
