import { xrOfClaim } from "../../kube/claim.ts";
import { conditionsOf } from "../../kube/conditions.ts";
import { type Identity, identityOf } from "../../kube/identity.ts";
import { type JsonObject, objectAt, stringAt, valueAt, without, withValue } from "../../kube/json.ts";
import { withMetadata } from "../../kube/metadata.ts";
import { within } from "../failure.ts";
import type { Subject } from "../subject.ts";
import { annotationOf } from "../xr.ts";

export const CLAIM_MANAGER = "apiextensions.crossplane.io/claim";
const EXTERNAL_NAME = "crossplane.io/external-name";

function withExternalName(object: JsonObject, xr: JsonObject | undefined): JsonObject {
  const name = annotationOf(xr, EXTERNAL_NAME);
  return name ? withValue(object, ["metadata", "annotations", EXTERNAL_NAME], name) : object;
}

/** The claim learns which XR it has, and what Crossplane chose for that XR. */
function bound(claim: JsonObject, identity: Identity, xr: JsonObject | undefined, enforced: boolean): JsonObject {
  const { apiVersion, kind, name } = identity;
  const spec = objectAt(claim, "spec") ?? {};
  const chosen = objectAt(xr, "spec") ?? {};
  const taken = {
    compositionRef: enforced || !spec.compositionRef,
    compositionRevisionSelector: !spec.compositionRevisionSelector,
    compositionRevisionRef: chosen.compositionUpdatePolicy === "Automatic",
  };
  const copied = Object.entries(taken).flatMap(([key, take]) => (take && chosen[key] ? [[key, chosen[key]]] : []));
  const resourceRef = { apiVersion, kind, name };
  return withExternalName({ ...claim, spec: { ...spec, ...Object.fromEntries(copied), resourceRef } }, xr);
}

/** The XR's own status fields replace the claim's, which keeps only its conditions and the time of its Secret. */
function withStatusOf(claim: JsonObject, xr: JsonObject): JsonObject {
  const fields = without(objectAt(xr, "status") ?? {}, "conditions", "connectionDetails", "claimConditionTypes");
  const conditions = conditionsOf(claim);
  const connectionDetails = objectAt(claim, "status", "connectionDetails");
  const own = { ...(conditions.length > 0 && { conditions }), ...(connectionDetails && { connectionDetails }) };
  return { ...claim, status: { ...fields, ...own } };
}

/** Applies the claim's spec to its XR, and brings back the XR's status. Gives the XR as it is stored. */
export async function sync(
  claim: Subject,
  identity: Identity,
  xr: JsonObject | undefined,
  xrd: JsonObject,
): Promise<JsonObject> {
  const enforced = valueAt(xrd, "spec", "enforcedCompositionRef") !== undefined;
  const whole = withExternalName(xrOfClaim(claim.object, identity), xr);
  const withheld = [
    ...(enforced ? ["compositionRef"] : []),
    ...(stringAt(xr, "spec", "compositionUpdatePolicy") === "Manual" ? [] : ["compositionRevisionRef"]),
  ];
  const generateName = valueAt(claim.object, "spec", "resourceRef") ? undefined : `${identityOf(claim.object).name}-`;
  const intent = withMetadata(
    { ...whole, spec: without(objectAt(whole, "spec") ?? {}, ...withheld) },
    { generateName },
  );

  claim.object = bound(claim.object, identity, xr, enforced);
  await within("cannot update claim", () => claim.save());
  const { client } = claim.environment;
  const { object } = await within("cannot apply composite resource", () => client.apply(intent, CLAIM_MANAGER));
  if (object.status !== undefined) {
    claim.object = withStatusOf(claim.object, object);
    await within("cannot update claim status", () => claim.saveStatus());
  }
  return object;
}
