import { create } from "@bufbuild/protobuf";
import { quote } from "../kube/go-string.ts";
import { type JsonObject, setOwn } from "../kube/json.ts";
import { controllerOf, uidOf } from "../kube/metadata.ts";
import { type Resource, type State, StateSchema } from "../protocol/messages.ts";
import { resourceOf } from "./delivery.ts";
import { Failure, within } from "./failure.ts";
import type { Reconciliation } from "./reconciliation.ts";
import { connectionDetailsOf, type SecretData } from "./secrets.ts";
import { annotationOf, RESOURCE_NAME, resourceRefsOf } from "./xr.ts";

function withDetails(object: JsonObject, connectionDetails: SecretData): Resource {
  return Object.keys(connectionDetails).length > 0 ? { ...resourceOf(object), connectionDetails } : resourceOf(object);
}

export function isControlledByAnother(object: JsonObject, xr: JsonObject): boolean {
  const owner = controllerOf(object);
  return owner !== undefined && (owner.uid ?? "") !== uidOf(xr);
}

async function observeComposed({ xr, controller }: Reconciliation): Promise<State["resources"]> {
  const { client, legacy } = controller;
  const resources: State["resources"] = {};
  for (const ref of resourceRefsOf(xr, legacy)) {
    const object = await within(
      "cannot get composed resource",
      async () => (await client.get(ref)) ?? client.getLive(ref),
    );
    if (object === undefined || isControlledByAnother(object, xr)) continue;
    const key = annotationOf(object, RESOURCE_NAME);
    if (key === "") throw new Failure(`encountered composed resource without required "${RESOURCE_NAME}" annotation`);
    const context = `cannot fetch connection details for composed resource ${quote(key)} (a ${ref.kind} named ${ref.name})`;
    setOwn(resources, key, withDetails(object, await within(context, () => connectionDetailsOf(client, object))));
  }
  return resources;
}

/** The one snapshot that every step sees. */
export async function observe(reconciliation: Reconciliation): Promise<State> {
  const { xr, controller } = reconciliation;
  const resources = await within("cannot get existing composed resources", () => observeComposed(reconciliation));
  const details = await within("cannot fetch composite resource connection details", () =>
    controller.legacy ? connectionDetailsOf(controller.client, xr) : {},
  );
  return { ...create(StateSchema), composite: withDetails(xr, details), resources };
}
