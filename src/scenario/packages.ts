import { groupOf } from "../kube/identity.ts";
import { type JsonObject, stringAt } from "../kube/json.ts";

const CONTRIB = "xpkg.crossplane.io/crossplane-contrib";

/** Each built-in function's package at the release nearest to the modelled commit, by the first label of its input's group. */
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

/** The package of the built-in function that a name ends in, with or without its `function-`. */
export function packageNamed(name: string): string | undefined {
  const suffixOf = (each: string): string =>
    each.slice(each.indexOf("/function-") + "/function".length, each.indexOf(":"));
  return [...PACKAGES.values()].find((each) => `-${name}`.endsWith(suffixOf(each)));
}

/** The package of a step's function, if its input or its name is that of a well-known one. */
export function knownPackage(step: JsonObject): string | undefined {
  const [label = ""] = groupOf(stringAt(step, "input", "apiVersion") ?? "").split(".");
  return PACKAGES.get(label) ?? packageNamed(stringAt(step, "functionRef", "name") ?? "");
}
