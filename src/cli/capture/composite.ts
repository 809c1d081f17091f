import { machinery, resourceRefsOf } from "../../crossplane/xr.ts";
import { displayName, groupOf, identityOf, type Kind } from "../../kube/identity.ts";
import { type JsonObject, objectAt, stringAt } from "../../kube/json.ts";
import { InputError } from "../../kube/source.ts";
import { keyOf, type LiveCluster } from "./live-cluster.ts";

const XRD = { apiVersion: "apiextensions.crossplane.io/v1", kind: "CompositeResourceDefinition" };

export interface Target {
  readonly resource: string;
  readonly name: string;
  readonly namespace?: string;
}

/** A live XR with all that it composes, at any depth. */
export interface CompositeTree {
  readonly xr: JsonObject;
  readonly nested: readonly JsonObject[];
  /** The nested XRs are among them. */
  readonly composed: readonly JsonObject[];
  readonly xrds: readonly JsonObject[];
}

export const isLegacy = (xr: JsonObject): boolean => objectAt(xr, "spec", "crossplane") === undefined;

/** Crossplane's own fields of an XR's spec. */
export const machineryOf = (xr: JsonObject): JsonObject => objectAt(xr, ...machinery(isLegacy(xr))) ?? {};

function defines(xrd: JsonObject, { apiVersion, kind }: Kind, names: "names" | "claimNames" = "names"): boolean {
  return stringAt(xrd, "spec", "group") === groupOf(apiVersion) && stringAt(xrd, "spec", names, "kind") === kind;
}

/** Goes by its fields too, for a user who may not read XRDs. */
function isComposite(object: JsonObject, xrds: readonly JsonObject[]): boolean {
  const { compositionRef, resourceRefs } = machineryOf(object);
  return Boolean(compositionRef ?? resourceRefs) || xrds.some((xrd) => defines(xrd, identityOf(object)));
}

async function readTarget({ kubectl }: LiveCluster, { resource, name, namespace }: Target): Promise<JsonObject> {
  const { objects, error } = await kubectl.get({ resource, namespace, names: [name] });
  const [object] = objects;
  if (object) return object;
  const place = namespace ? ` in namespace ${namespace}` : ". If it is in a namespace, name that with -n";
  throw new InputError(error ? `cannot read ${resource}/${name}: ${error}` : `there is no ${resource}/${name}${place}`);
}

async function xrOf(cluster: LiveCluster, object: JsonObject, xrds: readonly JsonObject[]): Promise<JsonObject> {
  const identity = identityOf(object);
  const ref = identity.namespace ? objectAt(object, "spec", "resourceRef") : undefined;
  const isClaim =
    xrds.length > 0 ? xrds.some((xrd) => defines(xrd, identity, "claimNames")) : ref !== undefined && isLegacy(object);
  if (!isClaim) {
    if (isComposite(object, xrds)) return object;
    throw new InputError(`${displayName(identity)} is neither an XR nor a claim`);
  }
  const [xr] = await cluster.named([{ ...identityOf(ref), name: stringAt(ref, "name") ?? "" }]);
  if (!xr && cluster.gaps.size === 0)
    cluster.gaps.add(`${displayName(identity)} has no XR yet, so the claim stands in`);
  return xr ?? object;
}

/** Follows a claim to its XR, and an XR to everything below it. */
export async function readComposite(cluster: LiveCluster, target: Target): Promise<CompositeTree> {
  const named = await readTarget(cluster, target);
  const xrds = await cluster.find(XRD, {}, "the XRDs");
  const xr = await xrOf(cluster, named, xrds);
  const seen = new Set([keyOf(identityOf(xr))]);
  const composed: JsonObject[] = [];
  const xrs = [xr];
  for (const parent of xrs) {
    const refs = resourceRefsOf(parent, isLegacy(parent)).filter((ref) => !seen.has(keyOf(ref)));
    for (const ref of refs) seen.add(keyOf(ref));
    const children = await cluster.named(refs);
    composed.push(...children);
    xrs.push(...children.filter((child) => isComposite(child, xrds)));
  }
  const isUsed = (xrd: JsonObject): boolean =>
    xrs.some((each) => defines(xrd, identityOf(each)) || defines(xrd, identityOf(each), "claimNames"));
  return { xr, nested: xrs.slice(1), composed, xrds: xrds.filter(isUsed) };
}
