import { create } from "@bufbuild/protobuf";
import { quote } from "../../kube/go-string.ts";
import { identityOf } from "../../kube/identity.ts";
import { mapValues, objectAt } from "../../kube/json.ts";
import {
  Capability,
  MatchLabelsSchema,
  Ready,
  RequirementsSchema,
  type ResourceSelector,
  ResourceSelectorSchema,
  type RunFunctionRequest,
  type RunFunctionResponse,
  Severity,
  Status,
} from "../../protocol/messages.ts";
import { desiredComposite, desiredResources, setDesiredComposite, setDesiredResources } from "../sdk/desired.ts";
import { addCondition, addResult } from "../sdk/response.ts";
import type { Requirement } from "./binary.ts";
import type { Output, Readiness } from "./render.ts";

const READY: Record<Readiness, Ready> = { Ready: Ready.TRUE, NotReady: Ready.FALSE, Unspecified: Ready.UNSPECIFIED };

/** Writes a render into the response. Returns the message of a Fatal result if it does not fit. */
export function respond(
  request: RunFunctionRequest,
  response: RunFunctionResponse,
  ref: string,
  { resources, requirements, status, unfit }: Output,
): string | undefined {
  if (unfit.resources) return `cannot set desired composed resources: ${noStruct("composed", unfit.resources)}`;
  const desired = desiredResources(request);
  for (const [name, { object, ready }] of Object.entries(resources)) {
    desired.set(name, { resource: object ?? {}, ready: READY[ready] });
  }
  setDesiredResources(response, desired);

  if (unfit.status) {
    const converting = "cannot convert *composite.Unstructured to desired composite resource";
    return `cannot patch desired composite status: ${converting}: ${noStruct("composite", unfit.status)}`;
  }
  if (status) {
    const { resource, connectionDetails } = desiredComposite(request);
    const { apiVersion, kind } = identityOf(request.observed?.composite?.resource);
    const merged = { ...resource, apiVersion, kind, status: { ...objectAt(resource, "status"), ...status } };
    setDesiredComposite(response, { resource: merged, connectionDetails });
  }

  if (Object.keys(requirements).length > 0) {
    if (!request.meta?.capabilities.includes(Capability.REQUIRED_RESOURCES)) {
      const lack = "Crossplane does not advertise CAPABILITY_REQUIRED_RESOURCES; they will be ignored";
      addResult(response, Severity.WARNING, `module emitted required-resource requirements but ${lack}`);
    }
    response.requirements = { ...create(RequirementsSchema), resources: mapValues(requirements, selectorOf) };
  }
  const count = Object.keys(resources).length;
  addResult(response, Severity.NORMAL, `rendered ${count} resource(s) from module ${quote(ref)}`);
  addCondition(response, { type: "FunctionSuccess", status: Status.CONDITION_TRUE, reason: "Success" });
  return undefined;
}

function noStruct(goPackage: string, number: string): string {
  return `cannot create new Struct from *${goPackage}.Unstructured: proto: invalid type: ${number}`;
}

function selectorOf({ matchName, matchLabels = {}, ...scope }: Requirement): ResourceSelector {
  const selector = create(ResourceSelectorSchema, scope);
  selector.match =
    matchName === undefined
      ? { case: "matchLabels", value: { ...create(MatchLabelsSchema), labels: matchLabels } }
      : { case: "matchName", value: matchName };
  return selector;
}
