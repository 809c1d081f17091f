import { CLAIM_MANAGER } from "../../crossplane/claims/sync.ts";
import { composedManager, derivedUid } from "../../crossplane/names.ts";
import { COMPOSITE_LABEL, machinery, resourceRefsOf, withResourceRefs } from "../../crossplane/xr.ts";
import { quote } from "../../kube/go-string.ts";
import { displayName, type Identity, identityOf } from "../../kube/identity.ts";
import { type JsonObject, jsonEqual, objectAt, without, withValue } from "../../kube/json.ts";
import { isKubernetesGroup } from "../../kube/kinds.ts";
import { memo } from "../../kube/memo.ts";
import {
  controllerOf,
  controllerReference,
  labelsOf,
  ownersOf,
  stringMapAt,
  uidOf,
  withMetadata,
} from "../../kube/metadata.ts";
import { InputError, type SourceDocument } from "../../kube/source.ts";
import { claimBehind } from "../../scenario/claims.ts";
import { type KindInfo, knownIdentity } from "./api/catalog.ts";
import { Refused } from "./api/refused.ts";
import { initialMetadata } from "./api/stored-object.ts";
import type { Target } from "./api/writes.ts";
import type { Cluster } from "./cluster.ts";
import { xrKey } from "./queue.ts";
import type { RefusedXr } from "./refused-xrs.ts";

interface Placed {
  readonly identity: Identity;
  readonly source: SourceDocument;
  object: JsonObject;
  applied?: { readonly manager: string; readonly object: JsonObject };
}

/** An object that no edit touched is the same object on the next run, and so are the encodings cached for it. */
const admitted = memo(
  (_given: JsonObject): { last?: { readonly info: KindInfo; readonly object: JsonObject } } => ({}),
);

function admit({ server }: Cluster, { object: given, applied }: Placed, target: Target): JsonObject {
  if (applied) return server.writes.appliedEarlier(target, given, applied.object, applied.manager);
  const { identity, info } = target;
  const known = admitted(given).last;
  if (known && jsonEqual({ ...identityOf(known.object) }, { ...identity }) && jsonEqual(known.info.schema, info.schema))
    return known.object;
  const object = server.writes.stated(target, given, "kubectl");
  admitted(given).last = { info, object };
  return object;
}

function kindOf({ server }: Cluster, { identity, source }: Placed): KindInfo {
  const info = server.catalog.find(identity);
  if (info === undefined) {
    const cause = `no matches for kind ${quote(identity.kind)} in version ${quote(identity.apiVersion)}`;
    const why = isKubernetesGroup(identity.apiVersion)
      ? "cannot be in a Kubernetes 1.34 cluster"
      : "is there before the timeline defines its kind";
    throw new InputError(`${displayName(identity)} ${why}: ${cause}`, source.locate(["kind"]));
  }
  return info;
}

function targetOf({ identity, object }: Placed, info: KindInfo): Target {
  return { identity, info, kept: initialMetadata(identity, object) };
}

/** Most objects are never read, so each is admitted only when it first is. */
function add(cluster: Cluster, placed: Placed): void {
  const { identity } = placed;
  const info = kindOf(cluster, placed);
  let stored: JsonObject | undefined;
  const object = (): JsonObject => {
    stored ??= admit(cluster, placed, targetOf(placed, info));
    return stored;
  };
  // The API server gives a Namespace a label that selectors use.
  const given = identity.kind === "Namespace" ? object() : placed.object;
  cluster.server.store.set(identity, { identity, given, object });
}

/** Creates an XR or a claim as kubectl does. Throws `Refused`. */
function submit(cluster: Cluster, placed: Placed): JsonObject {
  const { identity, object } = placed;
  const { catalog, writes } = cluster.server;
  const info = kindOf(cluster, placed);
  const xrd = catalog.composite(identity)?.xrd ?? catalog.claimedXrd(identity);
  if (xrd && info.checkedBy === undefined) {
    const message = `no matches for kind ${quote(identity.kind)} in version ${quote(identity.apiVersion)}`;
    const causes = [{ field: "apiVersion", message: `${message}, which its XRD does not serve` }];
    throw new Refused(object, { invalid: false, message, causes });
  }
  return writes.submitted(targetOf(placed, info), object);
}

/** The XRD may refuse an XR, or the claim that it comes from. Then neither is stored. */
function addXr(cluster: Cluster, placed: Placed): RefusedXr[] {
  const { identity, source } = placed;
  const claim = claimBehind(source);
  try {
    if (claim) {
      const given = { identity: cluster.server.catalog.placed(identityOf(claim)), source, object: claim };
      submit(cluster, given);
      // The claim starts out bound, so that its XR can have observed resources.
      const { apiVersion, kind, name } = identity;
      add(cluster, { ...given, object: withValue(claim, ["spec", "resourceRef"], { apiVersion, kind, name }) });
    }
    const submitted = submit(cluster, placed);
    const object = placed.applied ? admit(cluster, placed, targetOf(placed, kindOf(cluster, placed))) : submitted;
    cluster.server.store.set(identity, { identity, given: object, object: () => object });
    return [];
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    const refused = claim && error.refusal.object.kind === claim.kind ? claim : source.object;
    return [{ object: without(refused, "status"), refusal: error.in(source) }];
  }
}

/** Before v2 Crossplane's fields were directly under `spec`, so an XR written for v2 has them moved there. */
export function asThisVersion({ profile, server }: Cluster, object: JsonObject): JsonObject {
  const fields = profile.modernXrs ? undefined : objectAt(object, "spec", "crossplane");
  if (fields === undefined || !server.catalog.composite(identityOf(object))) return object;
  return { ...object, spec: { ...without(objectAt(object, "spec") ?? {}, "crossplane"), ...fields } };
}

/** An XR that was copied from a real cluster names a revision that the scenario cannot have. */
function withoutForeignRevision({ server }: Cluster, xr: JsonObject): JsonObject {
  const path = machinery(server.catalog.composite(identityOf(xr))?.legacy ?? false);
  const fields = objectAt(xr, ...path);
  return uidOf(xr) && fields?.compositionRevisionRef
    ? withValue(xr, path, without(fields, "compositionRevisionRef"))
    : xr;
}

/**
 * An object that looks like the output of a render is taken to have been applied, so that a field which is no longer
 * desired goes. Any other keeps what it has: it may hold what a provider or the API server wrote.
 */
function appliedPart(object: JsonObject): JsonObject | undefined {
  if (uidOf(object) !== "" || !labelsOf(object)[COMPOSITE_LABEL]) return undefined;
  const annotations = Object.entries(stringMapAt(object, "metadata", "annotations"));
  const own = annotations.filter(([key]) => !key.startsWith("crossplane.io/external-"));
  return withMetadata(without(object, "status"), { annotations: Object.fromEntries(own) });
}

/** Finds an observed resource's XR: by its controller reference, its composite label, its namespace, or else the first. */
function ownerFinder(candidates: readonly Placed[]): (object: JsonObject) => Placed | undefined {
  const index = new Map<string, Placed>();
  for (const each of candidates.toReversed()) {
    const { kind, namespace, name } = each.identity;
    for (const place of [namespace, ""]) index.set(`${place}/${name} ${kind}`, each).set(`${place}/${name}`, each);
    index.set(namespace, each);
  }
  return (object) => {
    const { namespace } = identityOf(object);
    const { name, kind } = controllerOf(object) ?? {};
    const names = [`${name} ${kind}`, labelsOf(object)[COMPOSITE_LABEL]];
    const keys = [...names.flatMap((each) => [`${namespace}/${each}`, `/${each}`]), namespace];
    return keys.map((key) => index.get(key)).find((found) => found && found.source.object !== object) ?? candidates[0];
  };
}

/** Makes each observed resource owned by an XR, and listed in its `resourceRefs`. */
function adopt(cluster: Cluster, xrs: readonly Placed[]): Placed[] {
  const { catalog } = cluster.server;
  const xrKeys = new Set(xrs.map(({ identity }) => xrKey(identity)));
  const rootOf = ownerFinder(xrs);
  const observed = cluster.scenario.observed.flatMap((source): Placed[] => {
    const given = identityOf(source.object);
    const identity = catalog.placed({
      ...given,
      namespace: given.namespace || (rootOf(source.object)?.identity.namespace ?? ""),
    });
    // Render's output, fed back, has a copy of the XR, and its results and context.
    if (xrKeys.has(xrKey(identity)) || given.apiVersion.startsWith("render.crossplane.io/")) return [];
    return [{ identity, source, object: asThisVersion(cluster, source.object) }];
  });

  const ownerOf = ownerFinder([...xrs, ...observed.filter(({ identity }) => catalog.composite(identity))]);
  const children = new Map<Placed, Identity[]>();
  for (const child of observed) {
    const owner = ownerOf(child.source.object);
    if (owner === undefined) continue;
    const reference = controllerReference(
      withMetadata(owner.object, { uid: uidOf(owner.object) || derivedUid(owner.identity) }),
    );
    const ownerReferences = [...ownersOf(child.object).filter(({ controller }) => controller !== true), reference];
    child.object = withMetadata(child.object, { ownerReferences });
    const applied = appliedPart(child.object);
    child.applied = applied && { manager: composedManager(owner.identity), object: applied };
    const siblings = children.get(owner) ?? [];
    children.set(owner, siblings);
    siblings.push(child.identity);
  }
  for (const [owner, adopted] of children) {
    const legacy = catalog.composite(owner.identity)?.legacy ?? false;
    const xr = withMetadata(owner.object, { namespace: owner.identity.namespace });
    const refs = new Map([...resourceRefsOf(xr, legacy), ...adopted].map((ref) => [xrKey(ref), ref]));
    owner.object = withResourceRefs(xr, legacy, [...refs.values()]);
  }
  return observed;
}

/** Stores every object of the scenario as the API server would. Of two with one identity, the later stays. Gives the XRs that it refused. */
export function populate(cluster: Cluster): RefusedXr[] {
  const { required, credentials, functions, xrds, compositions, xrs } = cluster.scenario;
  const place = (source: SourceDocument, object = asThisVersion(cluster, source.object)): Placed => ({
    identity: cluster.server.catalog.placed(knownIdentity(object)),
    source,
    object,
  });
  for (const source of [...required, ...functions, ...xrds, ...compositions]) add(cluster, place(source));
  for (const source of credentials) add(cluster, place(source, { apiVersion: "v1", kind: "Secret", ...source.object }));
  const composites = xrs.map((source) =>
    place(source, withoutForeignRevision(cluster, asThisVersion(cluster, source.object))),
  );
  for (const xr of composites) if (claimBehind(xr.source)) xr.applied = { manager: CLAIM_MANAGER, object: xr.object };
  for (const placed of adopt(cluster, composites)) add(cluster, placed);
  return composites.flatMap((xr) => addXr(cluster, xr));
}
