import { create } from "@bufbuild/protobuf";
import { type JsonObject, setOwn } from "../../kube/json.ts";
import {
  Ready,
  type Resource,
  ResourceSchema,
  type RunFunctionRequest,
  type RunFunctionResponse,
  StateSchema,
} from "../../protocol/messages.ts";

export interface DesiredComposed {
  readonly resource: JsonObject;
  readonly ready?: Ready;
}

export interface DesiredComposite extends DesiredComposed {
  readonly connectionDetails?: Readonly<Record<string, Uint8Array>>;
}

/** The SDK does not read `ready`, so writing this back clears what an earlier step decided. */
export function desiredComposite(request: RunFunctionRequest): Required<Omit<DesiredComposite, "ready">> {
  const composite = request.desired?.composite;
  return { resource: composite?.resource ?? {}, connectionDetails: composite?.connectionDetails ?? {} };
}

/** A map that is the caller's to change. The SDK reads `ready`, but not connection details. */
export function desiredResources(request: RunFunctionRequest): Map<string, DesiredComposed> {
  const entries = Object.entries(request.desired?.resources ?? {});
  return new Map(entries.map(([name, { resource = {}, ready }]) => [name, { resource, ready }]));
}

export function setDesiredComposite(response: RunFunctionResponse, composite: DesiredComposite): void {
  const message = { ...resourceMessage(composite), connectionDetails: { ...composite.connectionDetails } };
  response.desired = { ...(response.desired ?? create(StateSchema)), composite: message };
}

/** Adds or replaces these resources, dropping their connection details. Others stay: the SDK never removes one. */
export function setDesiredResources(
  response: RunFunctionResponse,
  written: Iterable<readonly [string, DesiredComposed]>,
): void {
  const resources = { ...response.desired?.resources };
  for (const [name, composed] of written) setOwn(resources, name, resourceMessage(composed));
  response.desired = { ...(response.desired ?? create(StateSchema)), resources };
}

function resourceMessage({ resource, ready = Ready.UNSPECIFIED }: DesiredComposed): Resource {
  return { ...create(ResourceSchema), resource, ready };
}
