import { conditionOf } from "../../kube/conditions.ts";
import { displayName, identityOf } from "../../kube/identity.ts";
import { objectAt, stringAt } from "../../kube/json.ts";
import { isAnyOperation } from "../../kube/operation.ts";
import { isUsage } from "../../kube/usage.ts";
import type { Evidence } from "../evidence.ts";
import { placeOfObject } from "../object-place.ts";
import { lasting, type Occurrence } from "../occurrence.ts";
import { excerpt, sentence } from "../wording.ts";

const SECRET = ["spec", "writeConnectionSecretToRef"];

export function* claimProblems(evidence: Evidence): Generator<Occurrence> {
  for (const { object, error } of evidence.trace.supporting ?? []) {
    const claim = identityOf(object);
    if (error === undefined || isUsage(claim) || isAnyOperation(claim)) continue;
    const message = `The claim ${displayName(claim)} fails: ${sentence(excerpt(error, 600))}`;
    const path = error.includes("connection") ? SECRET : ["spec", "resourceRef"];
    yield lasting(message, () => ({ severity: "error", message, ...placeOfObject(evidence, claim, path) }));
  }

  for (const { reconcile, standing } of evidence.reconciles) {
    const claim = reconcile.claim?.object;
    const secret = stringAt(claim, ...SECRET, "name");
    if (!standing || !claim || secret === undefined || objectAt(reconcile.composite, ...SECRET)) continue;
    if (conditionOf(claim, "Ready")?.status !== "True") continue;
    const message = `${displayName(identityOf(claim))} is Ready and never gets its Secret "${secret}", because its XR writes none to copy. Set spec.writeConnectionSecretsToNamespace in Composition "${reconcile.composition}".`;
    yield lasting(message, () => ({
      severity: "warning",
      message,
      ...placeOfObject(evidence, identityOf(claim), SECRET),
    }));
  }
}
