import { connectionSecretOf } from "../../crossplane/secrets.ts";
import { identityOf } from "../../kube/identity.ts";
import type { JsonObject } from "../../kube/json.ts";
import type { Files } from "../../kube/source.ts";
import type { Trace } from "../../trace/trace.ts";
import { describeFailure } from "../failure.ts";
import { readComposite, type Target } from "./composite.ts";
import { readCrds } from "./crds.ts";
import { type Captured, folderOf } from "./folder.ts";
import { keyOf, type LiveCluster } from "./live-cluster.ts";
import { readPipelines } from "./pipelines.ts";
import { readRequired } from "./requirements.ts";
import { readVersion } from "./version.ts";

/** Reads a live XR or claim, and all that running it again takes. */
export async function captureComposite(
  cluster: LiveCluster,
  target: Target,
  trace: (files: Files) => Promise<Trace>,
): Promise<Captured> {
  const tree = await readComposite(cluster, target);
  const xrs = [tree.xr, ...tree.nested];
  const pipelines = await readPipelines(cluster, xrs);
  const connectionSecrets = await cluster.named(tree.composed.flatMap((object) => connectionSecretOf(object) ?? []));
  const known = {
    ...tree,
    ...pipelines,
    installed: await readVersion(cluster),
    crds: await readCrds(cluster, tree.composed, xrs),
    gaps: [],
  };
  const withSecrets = (objects: readonly JsonObject[]): JsonObject[] => [
    ...new Map([...connectionSecrets, ...objects].map((object) => [keyOf(identityOf(object)), object])).values(),
  ];

  const required = await readRequired(cluster, pipelines.compositions, (found) =>
    trace(folderOf({ ...known, required: withSecrets(found) })).catch((error: unknown) => {
      cluster.gaps.add(`could not find out what the functions ask for: ${describeFailure(error).message}`);
      return undefined;
    }),
  );
  const crds = [...known.crds, ...(await readCrds(cluster, required, [...xrs, ...tree.composed]))];
  return { ...known, required: withSecrets(required), crds, gaps: [...cluster.gaps] };
}
