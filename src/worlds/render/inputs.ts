import { derivedUid } from "../../crossplane/names.ts";
import { isControlledByAnother } from "../../crossplane/observe.ts";
import { PROFILES } from "../../crossplane/profile.ts";
import { machinery, withResourceRefs } from "../../crossplane/xr.ts";
import { quote } from "../../kube/go-string.ts";
import { groupOf, identityOf, versionOf } from "../../kube/identity.ts";
import { type JsonObject, listAt, objectAt, own, stringAt } from "../../kube/json.ts";
import { hasLabels, labelsOf, stringMapAt, uidOf, withMetadata } from "../../kube/metadata.ts";
import { sortedEntries } from "../../kube/order.ts";
import { compositeSchema } from "../../kube/schema/composite.ts";
import { withDefaults } from "../../kube/schema/defaults.ts";
import { defines, scopeOf } from "../../kube/schema/definition.ts";
import { InputError, type SourceDocument } from "../../kube/source.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import { engineError } from "./failure.ts";

export interface RenderInputs {
  /** The XR with its XRD's defaults. */
  readonly defaulted: JsonObject;
  /** The XR as the engine stores it. */
  readonly xr: JsonObject;
  readonly legacy: boolean;
  readonly composition: JsonObject;
}

/** The command takes one Composition. Among several, this is the one that the XR would select. */
function compositionFor(
  xr: JsonObject,
  xrd: JsonObject | undefined,
  all: readonly SourceDocument[],
): SourceDocument | undefined {
  const ofKind = all.filter(({ object }) => stringAt(object, "spec", "compositeTypeRef", "kind") === xr.kind);
  const fitting = ofKind.filter(
    ({ object }) => stringAt(object, "spec", "compositeTypeRef", "apiVersion") === xr.apiVersion,
  );
  const fields = objectAt(xr, "spec", "crossplane") ?? objectAt(xr, "spec");
  const name =
    stringAt(xrd, "spec", "enforcedCompositionRef", "name") ??
    stringAt(fields, "compositionRef", "name") ??
    (fields?.compositionSelector ? undefined : stringAt(xrd, "spec", "defaultCompositionRef", "name"));
  return (
    fitting.find(({ object }) => identityOf(object).name === name) ??
    fitting.find(({ object }) => hasLabels(object, stringMapAt(fields, "compositionSelector", "matchLabels"))) ??
    fitting[0] ??
    ofKind[0] ??
    all[0]
  );
}

function checkComposition(composition: SourceDocument, xr: JsonObject, selector: readonly string[]): void {
  const refuse = (message: string, ...path: string[]): InputError => new InputError(message, composition.locate(path));
  for (const field of ["kind", "apiVersion"] as const) {
    const [wanted, given] = [
      stringAt(composition.object, "spec", "compositeTypeRef", field) ?? "",
      identityOf(xr)[field],
    ];
    if (wanted === given) continue;
    const message = `composition's compositeTypeRef.${field} (${wanted}) does not match XR's ${field} (${given})`;
    throw refuse(message, "spec", "compositeTypeRef", field);
  }
  const name = quote(identityOf(composition.object).name);
  for (const [key, wanted] of sortedEntries(stringMapAt(xr, ...selector))) {
    const given = own(labelsOf(composition.object), key);
    if (given === undefined)
      throw refuse(`composition ${name} is missing required label ${quote(key)}`, "metadata", "labels");
    if (given === wanted) continue;
    const message = `composition ${name} has incorrect value for label ${quote(key)}: want ${quote(wanted)}, got ${quote(given)}`;
    throw refuse(message, "metadata", "labels", key);
  }
  if (stringAt(composition.object, "spec", "mode") !== "Pipeline") {
    throw refuse(
      `render only supports Composition Function pipelines: Composition ${name} must use spec.mode: Pipeline`,
      "spec",
      "mode",
    );
  }
}

function withXrdDefaults(source: SourceDocument, xrd: SourceDocument): JsonObject {
  const identity = identityOf(source.object);
  const { spec } = xrd.object;
  const group = stringAt(spec, "group") ?? "";
  const version = listAt(spec, "versions").find((each) => stringAt(each, "name") === versionOf(identity.apiVersion));
  if (version === undefined || group !== groupOf(identity.apiVersion)) {
    const cause = `the specified API version '${identity.apiVersion}' does not exist in the XRD`;
    throw new InputError(
      `cannot apply XRD defaults to XR ${quote(identity.name)}: ${cause}`,
      source.locate(["apiVersion"]),
    );
  }
  if (!defines(xrd.object, identity)) {
    const its = `${quote(identityOf(xrd.object).name)} (composite Group=${group} Kind=${stringAt(spec, "names", "kind") ?? ""})`;
    const cause = `CompositeResourceDefinition ${its} does not match the input XR's Group=${group} Kind=${identity.kind}`;
    throw new InputError(
      engineError(`cannot select composite resource schema: ${cause}`),
      xrd.locate(["spec", "names", "kind"]),
    );
  }
  // For defaulting alone, the command reads every XRD as v1, where no scope means LegacyCluster.
  const scope = scopeOf({ ...xrd.object, apiVersion: "apiextensions.crossplane.io/v1" });
  const policy = stringAt(spec, "defaultCompositionUpdatePolicy");
  return withDefaults(source.object, compositeSchema(objectAt(version, "schema", "openAPIV3Schema"), scope, policy));
}

function checkObserved(observed: readonly SourceDocument[], xr: JsonObject): void {
  const own = identityOf(xr).namespace;
  const faults = observed.flatMap((source) => {
    const { namespace, name } = identityOf(source.object);
    const fault = (field: string, text: string) => [
      { text: `observed resource ${name} ${text}`, range: source.locate(["metadata", field]) },
    ];
    return [
      ...(isControlledByAnother(source.object, xr)
        ? fault("ownerReferences", "has a controller ref but is not controlled by the XR")
        : []),
      ...(own !== "" && namespace !== own ? fault("namespace", "is not in the same namespace as the XR") : []),
    ];
  });
  if (faults.length === 0) return;
  const all = [...new Set(faults.map(({ text }) => text))];
  throw new InputError(
    engineError(`invalid observed resources: ${all.length > 1 ? `[${all.join(", ")}]` : all[0]}`),
    faults[0]?.range,
  );
}

/** Makes the checks that `crossplane render` makes before it reconciles, in its order and its words. */
export function renderInputs(scenario: Scenario): RenderInputs {
  const { modernXrs, rendersWithReconciler } = PROFILES[scenario.settings.crossplane];
  const [source] = scenario.xrs;
  if (source === undefined) throw new InputError("the scenario has no XR");
  const identity = identityOf(source.object);
  // A lone XRD is the XR's own, unless it is there for a nested XR, which has a Composition too.
  const isNested = ({ object }: SourceDocument): boolean =>
    scenario.compositions.some(
      (each) => stringAt(each.object, "spec", "compositeTypeRef", "kind") === stringAt(object, "spec", "names", "kind"),
    );
  const lone =
    scenario.xrds.length === 1
      ? scenario.xrds.find(
          (each) => !isNested(each) || stringAt(each.object, "spec", "names", "kind") === identity.kind,
        )
      : undefined;
  const xrd = scenario.xrds.find(({ object }) => defines(object, identity)) ?? lone;

  const composition = compositionFor(source.object, xrd?.object, scenario.compositions);
  if (composition === undefined)
    throw new InputError(`the scenario has no Composition for ${identity.kind}`, source.locate(["kind"]));
  checkComposition(composition, source.object, machinery(!modernXrs, "compositionSelector", "matchLabels"));

  const defaulted = xrd ? withXrdDefaults(source, xrd) : source.object;
  const legacy = !modernXrs || (xrd !== undefined && scopeOf(xrd.object) === "LegacyCluster");
  let xr = withMetadata(defaulted, { uid: uidOf(defaulted) || derivedUid(identity), resourceVersion: "999" });
  if (rendersWithReconciler) checkObserved(scenario.observed, xr);
  const observed = scenario.observed.map(({ object }) => identityOf(object));
  if (observed.length > 0) xr = withResourceRefs(xr, legacy, observed);
  return { defaulted, xr, legacy, composition: composition.object };
}
