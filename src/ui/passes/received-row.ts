import { displayName, identityOf, qualifiedName } from "../../kube/identity.ts";
import { type JsonObject, jsonEqual, own } from "../../kube/json.ts";
import { sortedEntries } from "../../kube/order.ts";
import type { ResourcesJson } from "../../protocol/messages.ts";
import type { Pass } from "../../trace/trace.ts";
import { count } from "../wording.ts";
import { type Entry, type RowReader, schemaKey, type Tag } from "./entry.ts";
import { askedFor, OLD_FIELD } from "./requirements-row.ts";

export const NONE_FOUND: Entry["nothing"] = { type: "none", label: "none found" };

const PREFETCHED: Tag = {
  label: "prefetched",
  tone: "accent",
  title: "Crossplane sent this unasked, because the last reconcile required it",
};
const BOOTSTRAPPED: Tag = {
  label: "from the step",
  tone: "accent",
  title: "The step's own requirements in the Composition delivered this",
};

export function objectsIn(resources: ResourcesJson | undefined): JsonObject[] {
  return (resources?.items ?? []).map((item) => item.resource ?? {});
}

function objectsEntry(objects: JsonObject[], tags: readonly Tag[]): Entry {
  if (objects.length === 0) return { value: objects, text: "", nothing: NONE_FOUND, tags };
  if (objects.length === 1) return { value: objects, text: displayName(identityOf(objects[0])), tags };
  const names = objects.slice(0, 3).map((object) => qualifiedName(identityOf(object)));
  const text = `${count(objects.length, "object")}: ${names.join(", ")}${objects.length > 3 ? ", …" : ""}`;
  return { value: objects, text, tags };
}

function deliveries({ request, prefetched, bootstrapped, seededEmpty }: Pass): Map<string, Entry> {
  const entries = new Map<string, Entry>();
  const origins = new Map<string, Tag>([
    ...prefetched.map((key): [string, Tag] => [key, PREFETCHED]),
    ...(bootstrapped ?? []).map((key): [string, Tag] => [key, BOOTSTRAPPED]),
  ]);
  for (const [key, resources] of sortedEntries(request.extraResources ?? {})) {
    entries.set(key, objectsEntry(objectsIn(resources), [OLD_FIELD]));
  }
  for (const [key, resources] of sortedEntries(request.requiredResources ?? {})) {
    const origin = origins.get(key);
    const objects = objectsIn(resources);
    const entry = objectsEntry(objects, origin ? [origin] : []);
    const old = own(request.extraResources, key);
    const differ = old !== undefined && !jsonEqual(objectsIn(old), objects);
    entries.set(
      key,
      differ ? { ...entry, value: { extraResources: objectsIn(old), requiredResources: objects } } : entry,
    );
  }
  for (const [key, { openapiV3 }] of sortedEntries(request.requiredSchemas ?? {})) {
    const entry = openapiV3
      ? { value: openapiV3, text: "OpenAPI schema" }
      : { value: {}, text: "", nothing: NONE_FOUND };
    entries.set(schemaKey(key), entry);
  }
  for (const key of seededEmpty)
    entries.set(key, { value: [], text: "", nothing: { type: "seeded", label: "seeded empty" } });
  return entries;
}

export const receivedRow: RowReader = {
  row: "received",
  title: "Received",
  hint: "The required resources that this call was given",
  entries: deliveries,
  missing(key, step, index) {
    const asked = step.passes.slice(0, index).map((pass) => askedFor(pass).has(key));
    const never = asked.includes(true) ? "no longer requested" : "not requested yet";
    return { text: "", nothing: { type: "unrequested", label: asked.at(-1) ? "not delivered" : never } };
  },
  empty: () => "nothing",
};
