import { type Identity, identityOf, qualifiedName } from "../../kube/identity.ts";
import { stringAt } from "../../kube/json.ts";
import { LIMITS } from "../../kube/limits.ts";
import { controllerOf, groupKind } from "../../kube/metadata.ts";
import type { ApiServer } from "./api/server.ts";

/** The XR that composed this one. */
function parentOf({ catalog, store }: ApiServer, xr: Identity): Identity | undefined {
  const owner = controllerOf(store.get(xr) ?? {});
  if (owner === undefined || !catalog.composite(identityOf(owner))) return undefined;
  const kind = identityOf(owner);
  const namespace = catalog.find(kind)?.namespaced ? xr.namespace : "";
  return { ...kind, namespace, name: stringAt(owner, "name") ?? "" };
}

/** Names the limit, if the XR is nested deeper than it allows. XRs that own each other in a ring never grow deeper. */
export function nestingLimit(server: ApiServer, xr: Identity): string | undefined {
  const chain = new Map<string, Identity>();
  for (let each: Identity | undefined = xr; each && chain.size <= LIMITS.xrLevels; each = parentOf(server, each)) {
    const key = `${groupKind(each)} ${qualifiedName(each)}`;
    if (chain.has(key)) return undefined;
    chain.set(key, each);
  }
  const [, ...above] = chain.values();
  const root = above.at(-1);
  if (root === undefined || chain.size <= LIMITS.xrLevels) return undefined;
  const recurs = [xr, ...above.slice(0, -1)].some((below) => groupKind(below) === groupKind(root));
  const cause = recurs ? `, whose Composition composes its own kind, ${root.kind}, directly or through another` : "";
  return `the limit of ${LIMITS.xrLevels} levels of XRs under ${qualifiedName(root)}${cause}`;
}
