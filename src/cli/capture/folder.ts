import { machinery } from "../../crossplane/xr.ts";
import { displayName, identityOf } from "../../kube/identity.ts";
import { type JsonObject, stringAt, without, withValue } from "../../kube/json.ts";
import { labelsOf, withMetadata } from "../../kube/metadata.ts";
import { printYaml } from "../../kube/print-yaml.ts";
import type { Files } from "../../kube/source.ts";
import { withoutBookkeeping } from "../../scenario/server-fields.ts";
import { type CompositeTree, isLegacy, machineryOf } from "./composite.ts";
import { keyOf } from "./live-cluster.ts";
import type { Pipelines } from "./pipelines.ts";
import type { Installed } from "./version.ts";

export interface Captured extends CompositeTree, Pipelines {
  readonly installed: Installed;
  readonly required: readonly JsonObject[];
  readonly crds: readonly JsonObject[];
  readonly gaps: readonly string[];
}

/** A definition as its author wrote it. Its annotations go too, since some would choose an address to call. */
function asAuthored(object: JsonObject): JsonObject {
  const labels = Object.keys(labelsOf(object)).length > 0 ? labelsOf(object) : undefined;
  return withMetadata(without(object, "metadata", "status"), { name: identityOf(object).name, labels });
}

/** A v2 cluster serves every XRD at both versions, but takes a new one with claims only at v1, and the others at v2. */
function atOwnVersion(xrd: JsonObject): JsonObject {
  const scope = stringAt(xrd, "spec", "scope") ?? "LegacyCluster";
  return { ...xrd, apiVersion: `apiextensions.crossplane.io/${scope === "LegacyCluster" ? "v1" : "v2"}` };
}

/** The simulated cluster numbers its own revisions. */
function withoutRevision(xr: JsonObject): JsonObject {
  return withValue(xr, machinery(isLegacy(xr)), without(machineryOf(xr), "compositionRevisionRef"));
}

function settings({ xr, installed, gaps }: Captured): string {
  const comments = [
    `Captured from ${displayName(identityOf(xr))}, on Crossplane ${installed.release ?? "of an unknown release"}.`,
    ...gaps.map((gap) => `Incomplete: ${gap}`),
  ];
  const lines = comments.map((comment) => `# ${comment.replaceAll(/[\p{Cc}\u2028\u2029]/gu, " ")}\n`);
  return `${lines.join("")}version: 1\ncrossplane: ${installed.model}\n`;
}

/** A capture, under the documented file names. */
export function folderOf(captured: Captured): Files {
  const { xr, nested, composed } = captured;
  const own = new Set([xr, ...composed].map((object) => keyOf(identityOf(object))));
  const documents: [string, readonly JsonObject[]][] = [
    ["xr.yaml", [withoutRevision(xr)]],
    ["composition.yaml", captured.compositions.map(asAuthored)],
    ["xrd.yaml", captured.xrds.map(asAuthored).map(atOwnVersion)],
    ["functions.yaml", captured.functions.map(asAuthored)],
    ["observed-resources.yaml", composed.map((each) => (nested.includes(each) ? withoutRevision(each) : each))],
    ["required-resources.yaml", captured.required.filter((object) => !own.has(keyOf(identityOf(object))))],
    ["credentials.yaml", captured.credentials],
    ...captured.crds.map((crd): [string, JsonObject[]] => [`crds/${identityOf(crd).name}.yaml`, [asAuthored(crd)]]),
  ];
  const files = documents
    .filter(([, objects]) => objects.length > 0)
    .map(([path, objects]) => [path, objects.map(withoutBookkeeping).map(printYaml).join("---\n")] as const);
  return new Map([...files, ["scenario.yaml", settings(captured)]]);
}
