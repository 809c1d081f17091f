import { type Identity, identityOf, qualifiedName } from "../../kube/identity.ts";
import { stringAt } from "../../kube/json.ts";
import { LIMITS } from "../../kube/limits.ts";
import { controllerOf, groupKind } from "../../kube/metadata.ts";
import { withCommas } from "../../kube/numerals.ts";
import type { ApiServer } from "./api/server.ts";
import { xrKey } from "./queue.ts";

/** The XR that composed this one. */
function parentOf({ catalog, store }: ApiServer, xr: Identity): Identity | undefined {
  const owner = controllerOf(store.get(xr) ?? {});
  if (owner === undefined || !catalog.composite(identityOf(owner))) return undefined;
  const kind = identityOf(owner);
  const namespace = catalog.find(kind)?.namespaced ? xr.namespace : "";
  return { ...kind, namespace, name: stringAt(owner, "name") ?? "" };
}

/** The XR, then the XRs above it. Empty for XRs that own each other in a ring, which never grow deeper. */
function lineOf(server: ApiServer, xr: Identity): Identity[] {
  const line = new Map<string, Identity>();
  for (let each: Identity | undefined = xr; each && line.size <= LIMITS.xrLevels; each = parentOf(server, each)) {
    if (line.has(xrKey(each))) return [];
    line.set(xrKey(each), each);
  }
  return [...line.values()];
}

/** A kind that stands twice in the line. */
function recurring(line: readonly Identity[]): Identity | undefined {
  const kinds = line.map(groupKind);
  return line.findLast((each, index) => kinds.indexOf(groupKind(each)) < index);
}

function causeOf(root: Identity, { kind }: Identity): string {
  const who = root.kind === kind ? "whose Composition" : "where a Composition";
  return `, ${who} composes its own kind, ${kind}, directly or through another`;
}

/** Ends XRs that compose XRs without end. Where each makes several, they would fill the memory long before the last level. */
export class Nesting {
  private readonly server: ApiServer;
  /** For each topmost XR, how many resources each XR under it has that stands below one of its own kind. */
  private readonly trees = new Map<string, { total: number; readonly counts: Map<string, number> }>();

  constructor(server: ApiServer) {
    this.server = server;
  }

  /** Names the limit, if the XR is nested deeper than it allows. */
  tooDeep(xr: Identity): string | undefined {
    const line = lineOf(this.server, xr);
    const [root, again] = [line.at(-1), recurring(line)];
    if (root === undefined || line.length <= LIMITS.xrLevels) return undefined;
    return `the limit of ${LIMITS.xrLevels} levels of XRs under ${qualifiedName(root)}${again ? causeOf(root, again) : ""}`;
  }

  /** Takes note of how many resources the XR has, and names the limit if its tree now has too many. */
  tooWide(xr: Identity, resources: number): string | undefined {
    const line = lineOf(this.server, xr);
    const [root, again] = [line.at(-1), recurring(line)];
    if (root === undefined || again === undefined) return undefined;
    const tree = this.trees.get(xrKey(root)) ?? { total: 0, counts: new Map() };
    tree.total += resources - (tree.counts.get(xrKey(xr)) ?? 0);
    tree.counts.set(xrKey(xr), resources);
    this.trees.set(xrKey(root), tree);
    if (tree.total <= LIMITS.recursiveResources) return undefined;
    return `the limit of ${withCommas(LIMITS.recursiveResources)} resources under ${qualifiedName(root)}${causeOf(root, again)}`;
  }
}
