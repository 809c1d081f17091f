import { Failure } from "../../crossplane/failure.ts";
import { identityOf } from "../../kube/identity.ts";
import { type JsonObject, jsonEqual } from "../../kube/json.ts";
import { patchBetween } from "../../kube/merge-patch.ts";
import { withMetadata } from "../../kube/metadata.ts";
import { isCrd, isXrd } from "../../kube/schema/definition.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import type { Refusal } from "../../trace/refusal.ts";
import { definedKind } from "./api/catalog.ts";
import { refusedChange } from "./api/definition-changes.ts";
import { refusedDefinitions } from "./api/definitions.ts";
import { mergePatch } from "./api/merge.ts";
import { Refused } from "./api/refused.ts";
import type { Cluster } from "./cluster.ts";
import { type Manifest, manifestsOf } from "./manifests.ts";
import { xrKey } from "./queue.ts";

const MANAGER = "kubectl";

const isDefinition = (object: JsonObject): boolean => isCrd(object) || isXrd(object);

/** A definition is never pruned: it drops out of an example with the last use of its kind, and the cluster keeps it. */
function applyDefinitions(cluster: Cluster, next: Scenario): Refusal[] {
  const { server } = cluster;
  const old = manifestsOf(cluster, cluster.scenario);
  const refusals = refusedDefinitions(next, server.writes);
  const invalid = new Set(refusals.map(({ object }) => xrKey(object)));
  for (const [key, { object, source }] of manifestsOf(cluster, next)) {
    const before = old.get(key)?.object;
    if (!isDefinition(object) || invalid.has(key) || jsonEqual(before, object)) continue;
    const refused = before && refusedChange(before, object);
    if (refused) {
      refusals.push(refused.in(source));
      continue;
    }
    server.overwrite(object, MANAGER);
    // An API server prunes and defaults on every read, so a new schema reaches the objects that exist.
    for (const entry of server.store.ofKind(definedKind(object)))
      if (server.catalog.find(identityOf(entry.object()))) server.overwrite(entry.object(), MANAGER);
  }
  return refusals;
}

/** As kubectl does it: only what differs from the last manifest is sent, so what controllers wrote stays. */
function apply({ server }: Cluster, old: JsonObject | undefined, { object, source }: Manifest): Refusal[] {
  const identity = server.catalog.placed(identityOf(object));
  const live = server.store.get(identity);
  const hasXrd = server.catalog.composite(identity)?.xrd ?? server.catalog.claimedXrd(identity);
  if (jsonEqual(old, object) && (live || !hasXrd)) return [];
  const patched = live && old ? mergePatch(live, patchBetween(old, object)) : mergePatch(live, object);
  const placed = withMetadata(patched, { namespace: identity.namespace });
  try {
    // Other objects stand for what the cluster holds, status included, and nothing refuses them.
    if (hasXrd) server.submit(placed);
    else server.overwrite(placed, MANAGER);
    return [];
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    const refused = error instanceof Refused ? error : new Refused(object, { invalid: false, message: error.message });
    return [refused.in(source)];
  }
}

/** Applies what differs in the new files to a cluster that runs the old, and prunes what they no longer have. */
export function applyUpdate(cluster: Cluster, next: Scenario): Refusal[] {
  const { server, collector, scenario } = cluster;
  server.catalog.learn(next);
  const refusals = applyDefinitions(cluster, next);
  const [old, now] = [manifestsOf(cluster, scenario), manifestsOf(cluster, next)];
  cluster.scenario = { ...next, settings: { ...next.settings, timeline: [] } };
  for (const [key, manifest] of now)
    if (!isDefinition(manifest.object)) refusals.push(...apply(cluster, old.get(key)?.object, manifest));
  for (const [key, { object, source }] of old) {
    const identity = server.catalog.placed(identityOf(object));
    // What the example has merely stopped using is still in the repository, and so in the cluster.
    const isKept =
      next.files.get(source.file) === scenario.files.get(source.file) && !server.catalog.composite(identity);
    const isDeletedByEvent = next.settings.timeline.some(
      (event) => event.type === "delete" && xrKey(server.catalog.placed(event.object)) === key,
    );
    if (!now.has(key) && !isDefinition(object) && (isDeletedByEvent || !isKept))
      collector.delete(identity, "background");
  }
  return refusals;
}
