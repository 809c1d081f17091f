import { quote } from "../../../kube/go-string.ts";
import { identityOf } from "../../../kube/identity.ts";
import { isObject, type JsonObject, listAt, objectAt, stringAt, without, withValue } from "../../../kube/json.ts";
import { memo } from "../../../kube/memo.ts";
import { compositeSchema } from "../../../kube/schema/composite.ts";
import { isCrd, isXrd, scopeOf } from "../../../kube/schema/definition.ts";
import { PRESERVE } from "../../../kube/schema/structure.ts";
import type { Scenario } from "../../../scenario/scenario.ts";
import type { Refusal } from "../../../trace/refusal.ts";
import { definedKind } from "./catalog.ts";
import { type Kubernetes, withoutDescriptions } from "./kubernetes.ts";
import { type GoRefusal, Refused } from "./refused.ts";
import type { Writes } from "./writes.ts";

/** The CRD that Crossplane makes from an XRD, as far as the API server can find fault with it. */
function crdOfXrd(xrd: JsonObject): JsonObject {
  const versions = listAt(xrd, "spec", "versions")
    .filter(isObject)
    .map((version) => {
      const declared = objectAt(version, "schema", "openAPIV3Schema");
      const schema = compositeSchema(declared, scopeOf(xrd), undefined);
      const metadata = without(objectAt(schema, "properties", "metadata") ?? {}, PRESERVE, "required");
      return {
        name: version.name ?? "",
        served: version.served ?? false,
        storage: version.referenceable ?? false,
        additionalPrinterColumns: version.additionalPrinterColumns ?? [],
        subresources: { ...objectAt(version, "subresources"), status: {} },
        ...(declared && { schema: { openAPIV3Schema: withValue(schema, ["properties", "metadata"], metadata) } }),
      };
    });
  const { group = "", names = {} } = objectAt(xrd, "spec") ?? {};
  return { group, names, versions, scope: scopeOf(xrd) === "Namespaced" ? "Namespaced" : "Cluster" };
}

const crdToCheck = memo((definition: JsonObject): JsonObject => {
  // A provider ships its conversion webhook incomplete, and the package manager fills it in.
  const spec = isXrd(definition) ? crdOfXrd(definition) : without(objectAt(definition, "spec") ?? {}, "conversion");
  const versions = listAt(spec, "versions").map((version) => {
    const schema = objectAt(version, "schema", "openAPIV3Schema");
    return schema && isObject(version)
      ? { ...version, schema: { openAPIV3Schema: withoutDescriptions(schema) } }
      : version;
  });
  // A CRD in one of Kubernetes' own groups needs an annotation that approves it.
  const annotations = objectAt(definition, "metadata", "annotations") ?? {};
  return { metadata: { name: identityOf(definition).name, annotations }, spec: { ...spec, versions } };
});

/** The server names a schema that all versions share by where CRDs once had it. */
const asWritten = (field: string): string =>
  field.replace(/^spec\.validation\b/, "spec.versions[0].schema").replace(/^status\.storedVersions.*/, "spec.versions");

/** The keywords of a definition's schemas that have the wrong type. */
function unparsable(definition: JsonObject, kubernetes: Kubernetes): GoRefusal | undefined {
  for (const [index, version] of listAt(definition, "spec", "versions").entries()) {
    const schema = objectAt(version, "schema", "openAPIV3Schema");
    const refusal = schema && kubernetes.checkSchema(schema);
    const at = `spec.versions[${index}].schema.openAPIV3Schema`;
    if (refusal) return { ...refusal, causes: refusal.causes?.map((cause) => ({ ...cause, field: at + cause.field })) };
  }
  return undefined;
}

/** Crossplane makes no CRD for claims whose names are the XR's. */
function clashingClaimName(xrd: JsonObject): GoRefusal | undefined {
  const nameIn = (names: string, key: string): string | undefined => stringAt(xrd, "spec", names, key);
  const key = ["kind", "plural", "singular", "listKind"].find(
    (each) => nameIn("claimNames", each) && nameIn("claimNames", each) === nameIn("names", each),
  );
  if (key === undefined) return undefined;
  const message = `${quote(nameIn("names", key) ?? "")} conflicts with composite resource name`;
  const causes = [{ field: `spec.claimNames.${key}`, message }];
  return { invalid: false, message: `invalid resource claim names: ${message}`, causes };
}

function refusalOf(definition: JsonObject, kubernetes: Kubernetes): GoRefusal | undefined {
  const byCrossplane = isXrd(definition) && (unparsable(definition, kubernetes) ?? clashingClaimName(definition));
  if (byCrossplane) return byCrossplane;
  const refusal = kubernetes.checkDefinition(crdToCheck(definition), isCrd(definition));
  const causes = refusal?.causes?.map((cause) => ({ ...cause, field: asWritten(cause.field) }));
  return refusal && { ...refusal, causes: causes ?? unparsable(definition, kubernetes)?.causes };
}

/** A provider's bundle has hundreds of CRDs, which take minutes to check. */
const UNUSED_CRDS = 50;

const isGenerated = (crd: JsonObject): boolean =>
  stringAt(crd, "metadata", "annotations", "controller-gen.kubebuilder.io/version") !== undefined;

/** The XRDs and CRDs that a cluster would refuse. A generated CRD is checked only if the run wrote its kind. */
export function refusedDefinitions({ xrds, required, settings }: Scenario, { kubernetes, kinds }: Writes): Refusal[] {
  const later = settings.timeline.flatMap((event) => (event.type === "apply" ? [event.document] : []));
  let unused = 0;
  const isWanted = (crd: JsonObject): boolean =>
    kinds.has(definedKind(crd)) || (!isGenerated(crd) && unused++ < UNUSED_CRDS);
  return [...xrds, ...required, ...later].flatMap((source) => {
    const { object } = source;
    const refusal = (isXrd(object) || (isCrd(object) && isWanted(object))) && refusalOf(object, kubernetes);
    return refusal ? [new Refused(object, refusal).in(source)] : [];
  });
}
