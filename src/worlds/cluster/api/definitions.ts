import { identityOf } from "../../../kube/identity.ts";
import { isObject, type JsonObject, listAt, objectAt, without, withValue } from "../../../kube/json.ts";
import { memo } from "../../../kube/memo.ts";
import { compositeSchema } from "../../../kube/schema/composite.ts";
import { isCrd, isXrd, scopeOf } from "../../../kube/schema/definition.ts";
import { PRESERVE } from "../../../kube/schema/structure.ts";
import type { Scenario } from "../../../scenario/scenario.ts";
import type { Refusal } from "../../../trace/refusal.ts";
import { definedKind } from "./catalog.ts";
import { withoutDescriptions } from "./kubernetes.ts";
import { Refused } from "./refused.ts";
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
        subresources: { status: {} },
        ...(declared && { schema: { openAPIV3Schema: withValue(schema, ["properties", "metadata"], metadata) } }),
      };
    });
  const { group = "", names = {} } = objectAt(xrd, "spec") ?? {};
  return { group, names, versions, scope: scopeOf(xrd) === "Namespaced" ? "Namespaced" : "Cluster" };
}

const crdToCheck = memo((definition: JsonObject): JsonObject => {
  const spec = isXrd(definition) ? crdOfXrd(definition) : (objectAt(definition, "spec") ?? {});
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

/** The XRDs that a cluster would refuse, and likewise the CRDs of the kinds that the run wrote. */
export function refusedDefinitions({ xrds, required, settings }: Scenario, { kubernetes, kinds }: Writes): Refusal[] {
  const later = settings.timeline.flatMap((event) => (event.type === "apply" ? [event.document] : []));
  return [...xrds, ...required, ...later].flatMap((source) => {
    const { object } = source;
    const wanted = isXrd(object) || (isCrd(object) && kinds.has(definedKind(object)));
    const refusal = wanted ? kubernetes.checkDefinition(crdToCheck(object)) : undefined;
    if (refusal === undefined) return [];
    const causes = refusal.causes?.map((cause) => ({ ...cause, field: asWritten(cause.field) }));
    return [new Refused(object, { ...refusal, causes }).in(source)];
  });
}
