import { listAt, stringAt } from "../../kube/json.ts";
import { labelsOf } from "../../kube/metadata.ts";
import type { CrossplaneVersion } from "../../trace/trace.ts";
import type { LiveCluster } from "./live-cluster.ts";

export interface Installed {
  /** As the cluster has it. Absent when that could not be read. */
  readonly release?: string;
  readonly model: CrossplaneVersion;
}

/** The modelled version that behaves most like a release. */
function nearestModel(major: number, minor: number): CrossplaneVersion {
  if (major < 2) return "v1.20";
  return major === 2 && minor < 4 ? "v2.3" : "v2.4";
}

/** Reads the version from Crossplane's Deployment. Failing that, the API at least tells v1 from v2. */
export async function readVersion(cluster: LiveCluster): Promise<Installed> {
  const deployments = await cluster.find(
    { apiVersion: "apps/v1", kind: "Deployment" },
    { everywhere: true, labels: { app: "crossplane" } },
    "Crossplane's Deployment, for its version",
  );
  const written = deployments.flatMap((deployment) => [
    ...listAt(deployment, "spec", "template", "spec", "containers").map(
      (container) => stringAt(container, "image")?.split("@")[0]?.split(":").at(-1) ?? "",
    ),
    labelsOf(deployment)["app.kubernetes.io/version"] ?? "",
  ]);
  const [release, major, minor] = written.map((text) => /^v?(\d+)\.(\d+)\.\S+$/.exec(text)).find(Boolean) ?? [];
  if (release) return { release, model: nearestModel(Number(major), Number(minor)) };
  const v2 = await cluster.kubectl.crdName({
    apiVersion: "apiextensions.crossplane.io/v2",
    kind: "CompositeResourceDefinition",
  });
  return { model: v2 ? "v2.4" : "v1.20" };
}
