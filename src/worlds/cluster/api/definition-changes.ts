import { quote } from "../../../kube/go-string.ts";
import { identityOf } from "../../../kube/identity.ts";
import { type Json, type JsonObject, jsonEqual, listAt, stringAt, valueAt } from "../../../kube/json.ts";
import { isXrd, scopeOf } from "../../../kube/schema/definition.ts";
import { Refused } from "./refused.ts";

type Read = (definition: JsonObject) => Json | undefined;

const inSpec =
  (...path: string[]): Read =>
  (definition) =>
    valueAt(definition, "spec", ...path);

/** As Crossplane's own CRD of XRDs has it. A transition rule holds only where both sides have the field. */
const IMMUTABLE_IN_XRD: Record<string, Read> = {
  "spec.names": inSpec("names"),
  "spec.scope": scopeOf,
  "spec.claimNames": inSpec("claimNames"),
  "spec.enforcedCompositionRef": inSpec("enforcedCompositionRef"),
};

const IMMUTABLE_IN_CRD: Record<string, Read> = {
  "spec.names.kind": inSpec("names", "kind"),
  "spec.scope": inSpec("scope"),
};

/** Why a cluster would not take this change to an XRD or CRD that it has, if it would not. */
export function refusedChange(old: JsonObject, now: JsonObject): Refused | undefined {
  const [rules, message] = isXrd(now)
    ? [IMMUTABLE_IN_XRD, "Value is immutable"]
    : [IMMUTABLE_IN_CRD, "field is immutable"];
  const causes = Object.entries(rules).flatMap(([field, read]) => {
    const [before, after] = [read(old), read(now)];
    return before === undefined || after === undefined || jsonEqual(before, after) ? [] : { field, message };
  });
  const storage = listAt(old, "spec", "versions").find((each) =>
    valueAt(each, isXrd(old) ? "referenceable" : "storage"),
  );
  const stored = stringAt(storage, "name");
  if (stored !== undefined && !listAt(now, "spec", "versions").some((each) => stringAt(each, "name") === stored))
    causes.push({ field: "spec.versions", message: `objects are stored at ${stored}, so it must remain` });
  if (causes.length === 0) return undefined;
  const { kind, name } = identityOf(now);
  const reasons = causes.map((cause) => `${cause.field}: ${cause.message}`).join(", ");
  return new Refused(now, { invalid: true, message: `${kind} ${quote(name)} is invalid: ${reasons}`, causes });
}
