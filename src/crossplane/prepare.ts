import { quote } from "../kube/go-string.ts";
import { identityOf } from "../kube/identity.ts";
import { type JsonObject, stringAt } from "../kube/json.ts";
import {
  controllerOf,
  controllerReference,
  type Labels,
  labelsOf,
  ownersOf,
  stringMapAt,
  uidOf,
  withMetadata,
} from "../kube/metadata.ts";
import { Failure, within } from "./failure.ts";
import { hashedName, isValidName, randomName } from "./names.ts";
import { isControlledByAnother } from "./observe.ts";
import type { Controller, Reconciliation } from "./reconciliation.ts";
import type { Report } from "./report.ts";
import { CLAIM_LABELS, COMPOSITE_LABEL, RESOURCE_NAME } from "./xr.ts";

const generateNameOf = (object: JsonObject): string => stringAt(object, "metadata", "generateName") ?? "";

/** A namespaced XR composes only namespaced resources, and only in its own namespace. */
async function namespaceFor(
  { xr, controller }: Reconciliation,
  key: string,
  object: JsonObject,
  report: Report,
): Promise<string> {
  const { client } = controller;
  const own = identityOf(xr).namespace;
  const identity = identityOf(object);
  if (own === "") return identity.namespace || (client.fallbackNamespace?.(identity) ?? "");

  if (identity.namespace === "") {
    const what = `(a ${identity.kind} named ${identity.name})`;
    const context = `cannot check if composed resource ${quote(key)} is namespaced ${what}`;
    if (!(await within(context, () => client.isNamespaced(identity)))) {
      throw new Failure(
        `cannot apply cluster scoped composed resource ${quote(key)} ${what} for a namespaced composite resource.`,
      );
    }
  } else if (identity.namespace !== own) {
    const message = `cannot create composed resource ${quote(key)} in namespace ${quote(identity.namespace)}, using XR namespace ${quote(own)} instead`;
    report.events.push({ type: "Warning", reason: "NamespaceOverridden", message });
  }
  return own;
}

function inheritedLabels({ xr, controller }: Reconciliation): Labels {
  const labels = labelsOf(xr);
  const claimed = controller.profile.emptyClaimLabels || CLAIM_LABELS.every((key) => labels[key]);
  return Object.fromEntries([COMPOSITE_LABEL, ...(claimed ? CLAIM_LABELS : [])].map((key) => [key, labels[key] ?? ""]));
}

/** Only the fields that Kubernetes' type has. */
function asOwnerReference({ apiVersion = "", kind = "", name = "", uid = "", ...rest }: JsonObject): JsonObject {
  const flags = Object.entries(rest).filter(([key]) => key === "controller" || key === "blockOwnerDeletion");
  return { apiVersion, kind, name, uid, ...Object.fromEntries(flags) };
}

function ownersWith(xr: JsonObject, key: string, object: JsonObject): JsonObject[] {
  const refuse = (cause: string): Failure =>
    new Failure(`cannot render metadata for composed resource ${quote(key)}: ${cause}`);
  if (!labelsOf(xr)[COMPOSITE_LABEL]) {
    throw refuse(
      `cannot find top-level composite resource name label "${COMPOSITE_LABEL}" in composite resource metadata`,
    );
  }
  if (isControlledByAnother(object, xr)) {
    const { kind, name, uid } = asOwnerReference(controllerOf(object) ?? {});
    throw refuse(
      `cannot set controller reference: ${identityOf(object).name} is already controlled by ${kind} ${name} (UID ${uid})`,
    );
  }
  const owners = ownersOf(object).map(asOwnerReference);
  const index = owners.findIndex(({ uid }) => uid === uidOf(xr));
  return index < 0 ? [...owners, controllerReference(xr)] : owners.with(index, controllerReference(xr));
}

async function freeRandomName({ client, random }: Controller, object: JsonObject): Promise<string> {
  for (let tries = 0; tries < 10; tries++) {
    const name = randomName(generateNameOf(object), random);
    if ((await client.get({ ...identityOf(object), name })) === undefined) return name;
  }
  throw new Failure("cannot generate a name for a resource");
}

/** Turns a desired resource into the object to apply: its name, namespace, labels, annotation and owner. */
export async function prepare(
  reconciliation: Reconciliation,
  key: string,
  desired: JsonObject,
  observed: JsonObject | undefined,
  report: Report,
): Promise<JsonObject> {
  const { xr, controller } = reconciliation;
  const hashed = controller.profile.names === "hashed";
  const { name, namespace } = identityOf(observed ?? desired);
  const generateName = generateNameOf(observed ?? desired);
  const named = observed ? withMetadata(desired, { name, namespace }) : desired;
  const inherited = inheritedLabels(reconciliation);

  let object = withMetadata(named, {
    namespace: await namespaceFor(reconciliation, key, named, report),
    generateName: hashed && (name || generateName) ? generateName : `${inherited[COMPOSITE_LABEL]}-`,
    annotations: { ...stringMapAt(desired, "metadata", "annotations"), [RESOURCE_NAME]: key },
    labels: { ...labelsOf(desired), ...inherited },
    ownerReferences: ownersWith(xr, key, named),
  });
  if (name === "" && !controller.leavesUnnamed) {
    const generated = await within(`cannot generate a name for composed resource ${quote(key)}`, () =>
      hashed && uidOf(xr) ? hashedName(generateNameOf(object), uidOf(xr), key) : freeRandomName(controller, object),
    );
    object = withMetadata(object, { name: generated });
  }
  const identity = identityOf(object);
  if (hashed && !isValidName(identity)) {
    throw new Failure(
      `cannot apply composed resource ${quote(key)} because it has an invalid name ${quote(identity.name)}. Must be a valid RFC 1123 subdomain name.`,
    );
  }
  return object;
}
