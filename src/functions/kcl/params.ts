import { encodeBase64 } from "../../kube/base64.ts";
import { identityOf } from "../../kube/identity.ts";
import { type JsonObject, mapValues, objectAt } from "../../kube/json.ts";
import { Ready, type Resources, type RunFunctionRequest } from "../../protocol/messages.ts";
import { desiredComposite } from "../sdk/desired.ts";
import type { Spec } from "./input.ts";

export const READINESS = new Map([
  ["True", Ready.TRUE],
  ["False", Ready.FALSE],
  ["Unspecified", Ready.UNSPECIFIED],
]);

/** The desired XR, with the observed one's type. */
export function desiredXr(request: RunFunctionRequest): JsonObject {
  const { apiVersion, kind } = identityOf(request.observed?.composite?.resource);
  return { ...desiredComposite(request).resource, apiVersion, kind };
}

function delivered(field: Readonly<Record<string, Resources>>): JsonObject {
  return mapValues(field, ({ items }) => items.map(({ resource = {} }) => ({ Resource: resource })));
}

/** `option("params")`. The capitals are those of the Go SDK's structs. */
export function paramsOf(request: RunFunctionRequest, spec: Spec): JsonObject {
  return {
    ...spec.params,
    oxr: request.observed?.composite?.resource ?? {},
    dxr: desiredXr(request),
    ocds: mapValues(request.observed?.resources ?? {}, ({ resource = {}, connectionDetails }) => ({
      Resource: resource,
      ConnectionDetails: mapValues(connectionDetails, (value) => encodeBase64(value)),
    })),
    dcds: mapValues(request.desired?.resources ?? {}, ({ resource = {}, ready }) => ({
      Resource: resource,
      Ready: [...READINESS].find(([, each]) => each === ready)?.[0] ?? "",
    })),
    ctx: request.context ?? {},
    extraResources: delivered(request.extraResources),
    requiredResources: delivered(request.requiredResources),
  };
}

/** `option("resource_list")`, which holds the whole input again. */
export function resourceListOf(request: RunFunctionRequest, params: JsonObject): JsonObject {
  const spec = { config: {}, ...objectAt(request.input, "spec"), params };
  const functionConfig = { metadata: {}, ...request.input, apiVersion: "krm.kcl.dev/v1alpha1", kind: "KCLRun", spec };
  return { apiVersion: "config.kubernetes.io/v1", kind: "ResourceList", items: [], functionConfig };
}
