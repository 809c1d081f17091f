import { create } from "@bufbuild/protobuf";
import { type JsonObject, jsonEqual, own } from "../kube/json.ts";
import {
  type Resource,
  ResourceSchema,
  type ResourceSelector,
  type Resources,
  ResourcesSchema,
  type RunFunctionRequest,
  type Schema,
  SchemaSchema,
  type SchemaSelector,
} from "../protocol/messages.ts";
import type { Environment } from "./controller.ts";
import { Failure, within } from "./failure.ts";

/** The parts of a request that answer requirements. */
export type Delivery = Pick<RunFunctionRequest, "extraResources" | "requiredResources" | "requiredSchemas">;

/** A name that was not found. It is empty on the wire, but upstream holds it as nil, which no empty list equals. */
const NOT_FOUND = create(ResourcesSchema);

const wrapped = new WeakMap<JsonObject, Resource>();
const listed = new WeakMap<readonly JsonObject[], Resources>();

/** One message per stored object, so that every pass and reconcile that sees it shares its JSON. */
export function resourceOf(object: JsonObject): Resource {
  const resource = wrapped.get(object) ?? { ...create(ResourceSchema), resource: object };
  wrapped.set(object, resource);
  return resource;
}

function resourcesOf(objects: readonly JsonObject[]): Resources {
  const resources = listed.get(objects) ?? { ...NOT_FOUND, items: objects.map(resourceOf) };
  listed.set(objects, resources);
  return resources;
}

export async function fetchResources({ client, profile }: Environment, selector: ResourceSelector): Promise<Resources> {
  const { apiVersion, kind, match } = selector;
  const noun = profile.servesRequiredResources ? "required" : "extra";
  const namespace = profile.servesRequiredResources ? (selector.namespace ?? "") : "";
  if (match.case === "matchName") {
    const identity = { apiVersion, kind, namespace, name: match.value };
    const object = await within(`cannot get ${noun} resource by name`, () => client.get(identity));
    return object ? resourcesOf([object]) : NOT_FOUND;
  }
  if (match.case === undefined && !profile.servesRequiredResources) {
    throw new Failure("cannot get extra resource by name: unknown resource selector type");
  }
  const labels = match.value?.labels ?? {};
  // Upstream passes the kind off as that of the list, so a lookup of PrefixList by labels is one of Prefix.
  const items = { apiVersion, kind: kind.replace(/(?<=.)List$/, "") };
  return resourcesOf(await within(`cannot list ${noun} resources`, () => client.list(items, namespace, labels)));
}

export function fetchSchema({ client }: Environment, selector: Pick<SchemaSelector, "apiVersion" | "kind">): Schema {
  return { ...create(SchemaSchema), openapiV3: client.openApiSchema(selector) };
}

function sameMap<T>(a: Record<string, T>, b: Record<string, T>, same: (a: T, b: T) => boolean): boolean {
  const matches = ([key, value]: [string, T]): boolean => {
    const other = own(b, key);
    return other !== undefined && (other === value || same(value, other));
  };
  return Object.keys(a).length === Object.keys(b).length && Object.entries(a).every(matches);
}

function sameResources(a: Resources, b: Resources): boolean {
  if (a === NOT_FOUND || b === NOT_FOUND || a.items.length !== b.items.length) return false;
  return a.items.every((item, i) => jsonEqual(item.resource, b.items[i]?.resource));
}

export function alreadyDelivered(sent: Delivery, fetched: Delivery): boolean {
  return (
    sameMap(sent.extraResources, fetched.extraResources, sameResources) &&
    sameMap(sent.requiredResources, fetched.requiredResources, sameResources) &&
    sameMap(sent.requiredSchemas, fetched.requiredSchemas, (a, b) => jsonEqual(a.openapiV3, b.openapiV3))
  );
}
