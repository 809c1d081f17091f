import { encodeBase64 } from "../../kube/base64.ts";
import { type Json, type JsonObject, mapValues, objectAt, type Path, stringAt, without } from "../../kube/json.ts";
import { memo } from "../../kube/memo.ts";
import { compareBytes, sortedEntries } from "../../kube/order.ts";
import type { Resource, RunFunctionRequest } from "../../protocol/messages.ts";

export const BASE_NAME_ANNOTATION = "hcl.fn.crossplane.io/collection-base-name";
export const INDEX_ANNOTATION = "hcl.fn.crossplane.io/collection-index";

export interface Variables {
  /** What the code sees as `req`. */
  readonly req: JsonObject;
  /** The same, with an id in place of each object. */
  readonly stored: JsonObject;
  /** Where in `req` the object with each id is. */
  readonly places: ReadonlyMap<number, Path>;
  /** The names of each collection's observed members, in order. */
  readonly collections: ReadonlyMap<string, readonly string[]>;
  /** The observed resources that belong to no collection. Only they have a `self.resource`, and the fail-safe. */
  readonly standalone: ReadonlySet<string>;
}

const withoutManagedFields = memo((object: JsonObject): JsonObject => {
  const metadata = objectAt(object, "metadata");
  return metadata && Object.hasOwn(metadata, "managedFields")
    ? { ...object, metadata: without(metadata, "managedFields") }
    : object;
});

function objectOf(resource: Resource | undefined): JsonObject {
  return withoutManagedFields(resource?.resource ?? {});
}

function connectionOf(resource: Resource | undefined): Json {
  const details = resource?.connectionDetails ?? {};
  return Object.keys(details).length === 0 ? null : mapValues(details, (bytes) => encodeBase64(bytes));
}

function sortMembers(observed: Readonly<Record<string, Resource>>): Pick<Variables, "collections" | "standalone"> {
  const annotated = sortedEntries(observed).map(([name, { resource }]) => ({
    name,
    base: stringAt(resource, "metadata", "annotations", BASE_NAME_ANNOTATION),
    index: stringAt(resource, "metadata", "annotations", INDEX_ANNOTATION) ?? "",
  }));
  const collections = new Map<string, string[]>();
  const standalone = new Set<string>();
  for (const { name, base } of annotated.sort((a, b) => compareBytes(a.index, b.index))) {
    if (!base) standalone.add(name);
    else if (collections.has(base)) collections.get(base)?.push(name);
    else collections.set(base, [name]);
  }
  return { collections, standalone };
}

export function variablesOf(request: RunFunctionRequest, store: (object: JsonObject) => number): Variables {
  const observed = request.observed?.resources ?? {};
  const { collections, standalone } = sortMembers(observed);
  const connection = mapValues(observed, connectionOf);
  const byCollection = (values: JsonObject): JsonObject =>
    Object.fromEntries([...collections].map(([base, names]) => [base, names.map((name) => values[name] ?? null)]));

  const build = (place: (object: JsonObject, ...path: Path) => Json): JsonObject => {
    const resource = mapValues(observed, (each, name) => place(objectOf(each), "resource", name));
    return {
      composite: place(objectOf(request.observed?.composite), "composite"),
      composite_connection: connectionOf(request.observed?.composite),
      context: place(request.context ?? {}, "context"),
      resource,
      connection,
      resources: byCollection(resource),
      connections: byCollection(connection),
      // A requirement that matched nothing is null, not an empty list.
      extra_resources: mapValues(request.extraResources, ({ items }, key) =>
        items.length === 0 ? null : items.map((item, i) => place(objectOf(item), "extra_resources", key, i)),
      ),
    };
  };

  const places = new Map<number, Path>();
  const stored = build((object, ...path) => {
    const id = store(object);
    if (!places.has(id)) places.set(id, ["req", ...path]);
    return id;
  });
  return { req: build((object) => object), stored, places, collections, standalone };
}
