import { quote } from "../../kube/go-string.ts";
import { identityOf, versionOf } from "../../kube/identity.ts";
import { type JsonObject, stringAt } from "../../kube/json.ts";
import { usageEnds } from "../../kube/usage.ts";
import type { Profile } from "../profile.ts";

/** The webhook is asked only about objects with this label. */
export const IN_USE_LABEL = "crossplane.io/in-use";
/** The webhook leaves this on an object that it saved, so that the deletion can be replayed. */
export const DELETION_ATTEMPT = "usage.crossplane.io/deletion-attempt-with-policy";

/** The API server's answer to a request to delete an object that has these Usages, the first of which it names. */
export function inUseMessage({ namesUsageType }: Profile, first: JsonObject, count: number): string {
  const { apiVersion, kind, namespace, name } = identityOf(first);
  const { by } = usageEnds(first);
  const reason = stringAt(first, "spec", "reason");
  const version = versionOf(apiVersion).replace("v1alpha1", "v1beta1");
  const usages = namesUsageType ? `usage(s), including the *${version}.${kind}` : "Usage(s), including the Usage";
  const place = namespace ? ` (in namespace ${quote(namespace)})` : "";
  const cause = by ? ` by resource ${by.kind}/${by.name}` : reason ? ` with reason: ${quote(reason)}` : "";
  const webhook = `nousages.${namesUsageType ? "protection" : "apiextensions"}.crossplane.io`;
  return `admission webhook "${webhook}" denied the request: This resource is in-use by ${count} ${usages} ${quote(name)}${place}${cause}.`;
}
