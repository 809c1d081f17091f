import { identityOf } from "../../kube/identity.ts";
import type { JsonObject } from "../../kube/json.ts";
import type { SourceDocument } from "../../kube/source.ts";
import { claimBehind } from "../../scenario/claims.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import { mergePatch } from "./api/merge.ts";
import type { Cluster } from "./cluster.ts";
import { asThisVersion } from "./populate.ts";
import { xrKey } from "./queue.ts";

export interface Manifest {
  readonly object: JsonObject;
  readonly source: SourceDocument;
}

/**
 * What a scenario's author has applied once its timeline is over, each object after those that it needs. Observed
 * resources are state, and not among them.
 */
export function manifestsOf(cluster: Cluster, scenario: Scenario): Map<string, Manifest> {
  const { xrds, required, credentials, functions, compositions, xrs, settings } = scenario;
  const { catalog } = cluster.server;
  const manifests = new Map<string, Manifest>();
  function add(source: SourceDocument, given: JsonObject, merges = false): void {
    const object = asThisVersion(cluster, given);
    const key = xrKey(catalog.placed(identityOf(object)));
    manifests.set(key, { source, object: merges ? mergePatch(manifests.get(key)?.object, object) : object });
  }
  for (const source of [...xrds, ...required, ...functions, ...compositions]) add(source, source.object);
  for (const source of credentials) add(source, { apiVersion: "v1", kind: "Secret", ...source.object });
  for (const source of xrs) add(source, claimBehind(source) ?? source.object);
  for (const event of settings.timeline) {
    if (event.type === "apply") add(event.document, event.document.object, true);
    if (event.type === "delete") manifests.delete(xrKey(catalog.placed(event.object)));
  }
  return manifests;
}
