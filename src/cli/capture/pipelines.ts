import { secretAt } from "../../crossplane/secrets.ts";
import { COMPOSITION, COMPOSITION_LABEL, REVISION } from "../../crossplane/selection.ts";
import { displayName, identityOf } from "../../kube/identity.ts";
import { type Json, type JsonObject, jsonEqual, listAt, objectAt, stringAt, without } from "../../kube/json.ts";
import { bareObject, labelsOf } from "../../kube/metadata.ts";
import { machineryOf } from "./composite.ts";
import { keyOf, type LiveCluster } from "./live-cluster.ts";

/** Crossplane has served this version since before v1.20. */
const FUNCTION = { apiVersion: "pkg.crossplane.io/v1", kind: "Function" };

export interface Pipelines {
  readonly compositions: readonly JsonObject[];
  readonly functions: readonly JsonObject[];
  readonly credentials: readonly JsonObject[];
}

/** The Composition as it was at this revision, which is what the XR runs, whatever was applied since. */
function asComposition(revision: JsonObject): JsonObject {
  const labels = without(labelsOf(revision), COMPOSITION_LABEL, "crossplane.io/composition-hash");
  const name = labelsOf(revision)[COMPOSITION_LABEL] ?? identityOf(revision).name;
  return {
    ...COMPOSITION,
    metadata: { name, ...(Object.keys(labels).length > 0 && { labels }) },
    spec: without(objectAt(revision, "spec") ?? {}, "revision"),
  };
}

async function readCompositions(cluster: LiveCluster, xrs: readonly JsonObject[]): Promise<JsonObject[]> {
  const refTo = (xr: JsonObject, field: string): string => stringAt(machineryOf(xr), field, "name") ?? "";
  const revisions = await cluster.named(
    xrs.map((xr) => ({ ...REVISION, namespace: "", name: refTo(xr, "compositionRevisionRef") })),
  );
  const byName = new Map<string, JsonObject>();
  for (const xr of xrs) {
    const revision = revisions.find((each) => identityOf(each).name === refTo(xr, "compositionRevisionRef"));
    const name = refTo(xr, "compositionRef");
    const [composition] = revision
      ? [asComposition(revision)]
      : await cluster.named([{ ...COMPOSITION, namespace: "", name }]);
    const first = byName.get(name);
    const what = displayName(identityOf(xr));
    if (!composition) cluster.gaps.add(`${what} has no Composition that could be read`);
    else if (!first) byName.set(name, composition);
    else if (!jsonEqual(first.spec, composition.spec)) {
      cluster.gaps.add(`${what} is on another revision of Composition ${name} than the one that was captured`);
    }
  }
  return [...byName.values()];
}

/** One that may not be read is stood in for by an empty Secret, since its step would not run without it. */
async function readCredentials(cluster: LiveCluster, steps: readonly Json[]): Promise<JsonObject[]> {
  const wanted = steps
    .flatMap((step) => listAt(step, "credentials"))
    .flatMap((entry) => objectAt(entry, "secretRef") ?? [])
    .map((ref) => secretAt(stringAt(ref, "namespace") ?? "", stringAt(ref, "name") ?? ""));
  const secrets: JsonObject[] = [];
  for (const identity of new Map(wanted.map((each) => [keyOf(each), each])).values()) {
    const known = cluster.gaps.size;
    secrets.push(...(await cluster.named([identity])));
    if (cluster.gaps.size > known) secrets.push(bareObject(identity));
  }
  return secrets;
}

/** The Compositions of these XRs, and what their steps name. */
export async function readPipelines(cluster: LiveCluster, xrs: readonly JsonObject[]): Promise<Pipelines> {
  const compositions = await readCompositions(cluster, xrs);
  const steps = compositions.flatMap((composition) => listAt(composition, "spec", "pipeline"));
  const functions = await cluster.named(
    steps.map((step) => ({ ...FUNCTION, namespace: "", name: stringAt(step, "functionRef", "name") ?? "" })),
  );
  return { compositions, functions, credentials: await readCredentials(cluster, steps) };
}
