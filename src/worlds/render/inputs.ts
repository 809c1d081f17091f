import { derivedUid } from "../../crossplane/names.ts";
import { isControlledByAnother } from "../../crossplane/observe.ts";
import { PROFILES } from "../../crossplane/profile.ts";
import { withResourceRefs } from "../../crossplane/xr.ts";
import { quote } from "../../kube/go-string.ts";
import { groupOf, type Identity, identityOf, versionOf } from "../../kube/identity.ts";
import { type JsonObject, listAt, objectAt, stringAt } from "../../kube/json.ts";
import { uidOf, withMetadata } from "../../kube/metadata.ts";
import { compositeSchema } from "../../kube/schema/composite.ts";
import { withDefaults } from "../../kube/schema/defaults.ts";
import { defines, scopeOf } from "../../kube/schema/definition.ts";
import { InputError, type SourceDocument } from "../../kube/source.ts";
import { selectableBy, typeMismatch, wishOf } from "../../scenario/compositions.ts";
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
function compositionFor(xr: SourceDocument, xrd: JsonObject | undefined, all: readonly SourceDocument[]): JsonObject {
  const fitting = all.filter((composition) => !typeMismatch(xr, composition));
  const wish = wishOf(xr);
  const name =
    stringAt(xrd, "spec", "enforcedCompositionRef", "name") ??
    (wish.name || wish.labels ? undefined : stringAt(xrd, "spec", "defaultCompositionRef", "name"));
  const chosen = fitting.find(({ object }) => identityOf(object).name === name) ?? selectableBy(xr, fitting)[0];
  if (chosen) return chosen.object;
  throw new InputError(`the scenario has no Composition for ${identityOf(xr.object).kind}`, xr.locate(["kind"]));
}

/** The XR's own XRD. A lone one that is there for no nested XR was meant to be, and is refused later for not fitting. */
function xrdFor(xr: Identity, { xrds, compositions }: Scenario): SourceDocument | undefined {
  const [lone] = xrds.length === 1 ? xrds : [];
  const types = compositions.map(({ object }) => identityOf(objectAt(object, "spec", "compositeTypeRef")));
  const isNested = lone && types.some((type) => defines(lone.object, type));
  return xrds.find(({ object }) => defines(object, xr)) ?? (isNested ? undefined : lone);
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

/** Makes the checks that `crossplane render` makes between loading its files and reconciling, in its own words. */
export function renderInputs(scenario: Scenario): RenderInputs {
  const { modernXrs, rendersWithReconciler } = PROFILES[scenario.settings.crossplane];
  const [source] = scenario.xrs;
  if (source === undefined) throw new InputError("the scenario has no XR");
  const identity = identityOf(source.object);
  const xrd = xrdFor(identity, scenario);
  const composition = compositionFor(source, xrd?.object, scenario.compositions);
  const defaulted = xrd ? withXrdDefaults(source, xrd) : source.object;
  const legacy = !modernXrs || (xrd !== undefined && scopeOf(xrd.object) === "LegacyCluster");
  let xr = withMetadata(defaulted, { uid: uidOf(defaulted) || derivedUid(identity), resourceVersion: "999" });
  if (rendersWithReconciler) checkObserved(scenario.observed, xr);
  const observed = scenario.observed.map(({ object }) => identityOf(object));
  if (observed.length > 0) xr = withResourceRefs(xr, legacy, observed);
  return { defaulted, xr, legacy, composition };
}
