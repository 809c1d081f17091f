import { quote } from "../../kube/go-string.ts";
import { identityOf } from "../../kube/identity.ts";
import { isObject, type JsonObject, own, without } from "../../kube/json.ts";
import { Fault, within } from "../sdk/fault.ts";
import { marshalProtoJson, unmarshalMismatch } from "../sdk/go-value.ts";
import type { PlannedResource } from "./plan.ts";
import { Draft, demandKind } from "./write.ts";

/** What a resource's patches start from: its base or else an earlier step's object, named as it is observed. */
export function startingDraft(
  { name, template: { base }, path }: PlannedResource,
  earlier: JsonObject | undefined,
  observed: JsonObject | undefined,
): Draft {
  if (base === undefined) {
    if (earlier) return new Draft(namedAs(earlier, observed));
    const why = "has no base template, and was not produced by a previous Function in the pipeline";
    throw new Fault(`composed resource ${quote(name)} ${why}`, path);
  }
  return within(`cannot parse base template of composed resource ${quote(name)}`, [...path, "base"], () => {
    if (!isObject(base)) throw new Fault(unmarshalMismatch(base, "map[string]interface {}"));
    demandKind(base, marshalProtoJson);
    return new Draft(namedAs(base, observed), true);
  });
}

/** An observed object without a namespace takes away the one in the base. */
function namedAs(object: JsonObject, observed: JsonObject | undefined): JsonObject {
  const metadata = own(object, "metadata");
  if (observed === undefined || (metadata !== undefined && !isObject(metadata))) return object;
  const { name, namespace } = identityOf(observed);
  const names = { ...(name && { name }), ...(namespace && { namespace }) };
  if (metadata === undefined && !name && !namespace) return object;
  return { ...object, metadata: { ...without(metadata ?? {}, "name", "namespace"), ...names } };
}
