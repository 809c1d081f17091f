import { groupOf } from "../kube/identity.ts";
import { type JsonObject, stringAt } from "../kube/json.ts";

const CONTRIB = "xpkg.crossplane.io/crossplane-contrib";

/** Where each well-known function is published, by the first label of its input's API group. */
const PACKAGES = new Map([
  ["cuefn", "ghcr.io/meigma/function-cuefn:v0.1.9"],
  ["hcl", "xpkg.upbound.io/crossplane-contrib/function-hcl:v0.2.0"],
  ["gotemplating", `${CONTRIB}/function-go-templating:v0.12.2`],
  ["pt", `${CONTRIB}/function-patch-and-transform:v0.10.0`],
  ["environmentconfigs", `${CONTRIB}/function-environment-configs:v0.7.0`],
  ["extra-resources", `${CONTRIB}/function-extra-resources:v0.3.0`],
  ["autoready", `${CONTRIB}/function-auto-ready:v0.7.0`],
  ["sequencer", `${CONTRIB}/function-sequencer:v0.6.0`],
]);

/** The package of a step's function, if its input or its name is that of a well-known one. */
export function knownPackage(step: JsonObject): string | undefined {
  const [label = ""] = groupOf(stringAt(step, "input", "apiVersion") ?? "").split(".");
  const name = `-${stringAt(step, "functionRef", "name")}`;
  const isNamed = (each: string): boolean =>
    name.endsWith(each.slice(each.indexOf("/function-") + "/function".length, each.indexOf(":")));
  return PACKAGES.get(label) ?? [...PACKAGES.values()].find(isNamed);
}
