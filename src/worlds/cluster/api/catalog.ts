import { Failure } from "../../../crossplane/failure.ts";
import type { Profile } from "../../../crossplane/profile.ts";
import { quote } from "../../../kube/go-string.ts";
import { groupOf, type Identity, identityOf, type Kind } from "../../../kube/identity.ts";
import { type JsonObject, listAt, objectAt, stringAt, valueAt } from "../../../kube/json.ts";
import { builtInKind, CHECKED_VERSIONS, isKubernetesGroup, KUBERNETES_KINDS, pluralOf } from "../../../kube/kinds.ts";
import { memo } from "../../../kube/memo.ts";
import { groupKind } from "../../../kube/metadata.ts";
import { isAnyOperation } from "../../../kube/operation.ts";
import { type CompositeScope, compositeSchema } from "../../../kube/schema/composite.ts";
import {
  claimCrdOf,
  customSchema,
  definitionsOf,
  isCrd,
  isXrd,
  type KindDefinition,
  scopeOf,
} from "../../../kube/schema/definition.ts";
import type { Schema } from "../../../kube/schema/structure.ts";
import type { Scenario } from "../../../scenario/scenario.ts";
import { HOW_TO_CHECK } from "../../../trace/refusal.ts";
import { openApiSchemas } from "../../openapi.ts";

export interface KindInfo {
  readonly plural: string;
  readonly namespaced: boolean;
  /** What the scope is taken from. Only a definition's or a built-in kind's is certain. */
  readonly scopeFrom: "definition" | "objects" | "xr";
  /** One of Kubernetes' own kinds, as against a custom resource. */
  readonly native: boolean;
  readonly statusSubresource: boolean;
  readonly replicas?: KindDefinition["replicas"];
  readonly schema: Schema;
  /** What its objects are checked against. With nothing, only their metadata is. */
  readonly checkedBy: "go-types" | "schema" | undefined;
}

/** A kind of XR. */
export interface CompositeKind {
  readonly legacy: boolean;
  readonly xrd?: JsonObject;
  /** The version that Crossplane reads it at, if an XRD says. */
  readonly apiVersion?: string;
}

const LEGACY_FIELDS = [
  "claimRef",
  "compositionRef",
  "compositionSelector",
  "resourceRefs",
  "writeConnectionSecretToRef",
];

/** A scenario's objects are mostly the same from one run to the next, and may be thousands. */
export const knownIdentity = memo((object: JsonObject): Identity => identityOf(object));

/** A definition that no edit touched gives the same schemas on the next run, and they are known by identity. */
const versionsByScope = memo((_definition: JsonObject) => new Map<CompositeScope | undefined, KindDefinition[]>());

function servedVersions(definition: JsonObject, scope: CompositeScope | undefined): KindDefinition[] {
  const known = versionsByScope(definition);
  const versions = known.get(scope) ?? definitionsOf(definition, scope);
  known.set(scope, versions);
  return versions;
}

const KUBERNETES = new Set(KUBERNETES_KINDS.map(({ apiVersion, kind }) => `${apiVersion} ${kind}`));

export function definedKind(definition: JsonObject): string {
  return `${stringAt(definition, "spec", "names", "kind")}.${stringAt(definition, "spec", "group")}`;
}

/** Which kinds the cluster has, and their scopes and schemas: from the scenario's definitions, or else assumed. */
export class Catalog {
  readonly assumptions = new Set<string>();
  private readonly profile: Profile;
  private readonly definitions = new Map<string, JsonObject>();
  private readonly documented: (kind: Kind) => JsonObject | undefined;
  /** Kinds that the timeline defines or removes, and that are therefore not installed while they have no definition. */
  private readonly awaited = new Set<string>();
  private readonly seen = new Map<string, { readonly versions: Set<string>; namespaced: boolean }>();
  /** The kinds of XR, each with an XR that shows what it is like. */
  private readonly composites = new Map<string, JsonObject>();
  /** The XRD of each kind of claim. */
  private readonly claims = new Map<string, JsonObject>();
  private readonly resolved = new Map<string, Map<string, KindInfo | undefined>>();
  private readonly xrIsNamespaced: boolean;
  /** The groups of the CRDs in required-resources.yaml, or what `use` names in its place. */
  private readonly listedGroups: ReadonlySet<string | undefined>;

  constructor(scenario: Scenario, profile: Profile) {
    this.profile = profile;
    this.documented = openApiSchemas(scenario.schemas);
    const firstXr = scenario.xrs[0]?.object ?? {};
    const later = scenario.settings.timeline.flatMap((event) =>
      event.type === "apply" ? [event.document.object] : [],
    );
    const { xrs, xrds, compositions, required, observed, roles } = scenario;
    const lists = new Set(
      roles.flatMap(({ role, named, range }) => (role === "required" && named ? [range.file] : [])),
    );
    const listed = required.filter(({ file, object }) => isCrd(object) && lists.has(file));
    this.listedGroups = new Set(listed.map(({ object }) => stringAt(object, "spec", "group")));
    for (const { object } of [...required, ...xrds, ...compositions, ...xrs, ...observed]) {
      if (isCrd(object) || isXrd(object)) this.define(object);
      this.notice(object, firstXr);
    }
    for (const object of later) {
      if (isCrd(object) || isXrd(object)) this.awaited.add(definedKind(object));
      this.notice(object, firstXr);
    }
    for (const { object } of xrs)
      if (!isAnyOperation(identityOf(object))) this.composites.set(groupKind(identityOf(object)), object);
    this.xrIsNamespaced = this.find(identityOf(firstXr))?.namespaced ?? false;
  }

  /** Gets to know the kinds of objects that are about to be applied. */
  learn({ required, compositions, xrs }: Scenario): void {
    for (const { object } of [...required, ...compositions, ...xrs]) this.notice(object, xrs[0]?.object ?? {});
    this.resolved.clear();
  }

  private notice(object: JsonObject, firstXr: JsonObject): void {
    const identity = knownIdentity(object);
    const key = groupKind(identity);
    const seen = this.seen.get(key) ?? { versions: new Set(), namespaced: false };
    seen.versions.add(identity.apiVersion);
    seen.namespaced ||= identity.namespace !== "";
    this.seen.set(key, seen);
    const type = identity.kind === "Composition" ? objectAt(object, "spec", "compositeTypeRef") : undefined;
    if (type) this.composites.set(groupKind(identityOf(type)), firstXr);
  }

  define(definition: JsonObject): void {
    const key = definedKind(definition);
    const current = this.definitions.get(key);
    if (isXrd(definition) || current === undefined || isCrd(current)) this.definitions.set(key, definition);
    const claimCrd = claimCrdOf(definition, this.legacyScope);
    if (claimCrd) {
      this.definitions.set(definedKind(claimCrd), claimCrd);
      this.claims.set(definedKind(claimCrd), definition);
    }
    this.resolved.clear();
  }

  undefine(definition: JsonObject): void {
    this.definitions.delete(definedKind(definition));
    this.awaited.add(definedKind(definition));
    this.resolved.clear();
  }

  /** The `Kind.group` of the scenario's XRs, and of every kind that has a Composition. */
  compositeKinds(): string[] {
    return [...this.composites.keys()];
  }

  /** The `Kind.group` of every kind of claim. */
  claimKinds(): string[] {
    return [...this.claims.keys()];
  }

  /** The XRD that offers this kind as a claim. */
  claimedXrd(kind: Kind): JsonObject | undefined {
    return this.claims.get(groupKind(kind));
  }

  /** Undefined for a kind that no XR controller watches. */
  composite(kind: Kind): CompositeKind | undefined {
    const example = this.composites.get(groupKind(kind));
    if (example === undefined) return undefined;
    const xrd = this.definitions.get(groupKind(kind));
    if (xrd === undefined || !isXrd(xrd)) {
      const looksLegacy =
        !identityOf(example).namespace && LEGACY_FIELDS.some((field) => valueAt(example, "spec", field));
      return { legacy: !this.profile.modernXrs || looksLegacy };
    }
    const version = stringAt(
      listAt(xrd, "spec", "versions").find((each) => valueAt(each, "referenceable") === true),
      "name",
    );
    const legacy = !this.profile.modernXrs || scopeOf(xrd) === "LegacyCluster";
    return { legacy, xrd, apiVersion: version && `${groupOf(kind.apiVersion)}/${version}` };
  }

  /** Undefined for a kind that is not installed. */
  find(kind: Kind): KindInfo | undefined {
    const kinds = this.resolved.get(kind.apiVersion) ?? new Map<string, KindInfo | undefined>();
    if (!kinds.has(kind.kind)) this.resolved.set(kind.apiVersion, kinds.set(kind.kind, this.describe(kind)));
    return kinds.get(kind.kind);
  }

  /** Fails as a client does for a kind that is not installed. */
  resolve(kind: Kind): KindInfo {
    if (kind.kind === "") throw new Failure("Object 'Kind' is missing in 'unstructured object has no kind'");
    if (kind.apiVersion === "")
      throw new Failure("Object 'apiVersion' is missing in 'unstructured object has no version'");
    const info = this.find(kind);
    if (info === undefined)
      throw new Failure(`no matches for kind ${quote(kind.kind)} in version ${quote(kind.apiVersion)}`);
    return info;
  }

  /** Where an object that the user wrote goes: a namespaced one without a namespace is in `default`. */
  placed(identity: Identity): Identity {
    const info = this.find(identity);
    if (info === undefined || info.scopeFrom === "xr") return identity;
    if (info.namespaced) return identity.namespace ? identity : { ...identity, namespace: "default" };
    return info.scopeFrom === "definition" && identity.namespace ? { ...identity, namespace: "" } : identity;
  }

  /** A group has more kinds than the CRDs at hand, unless it is the user's own and they have listed what their cluster holds. */
  private isDefinedInFull(group: string): boolean {
    const isOwn = (each: JsonObject): boolean => isXrd(each) && stringAt(each, "spec", "group") === group;
    return this.listedGroups.has(group) && [...this.definitions.values()].some(isOwn);
  }

  private get legacyScope(): CompositeScope {
    return this.profile.modernXrs ? "LegacyCluster" : "BeforeV2";
  }

  private describe(kind: Kind): KindInfo | undefined {
    const key = groupKind(kind);
    if (this.profile.lacks.includes(key)) return undefined;
    const definition = this.definitions.get(key);
    const composite = this.composite(kind);
    const { legacyScope } = this;
    const versions = definition ? servedVersions(definition, composite?.legacy ? legacyScope : undefined) : [];
    const served = versions.find(({ apiVersion }) => apiVersion === kind.apiVersion);
    const builtIn = builtInKind(kind);
    const seen = this.seen.get(key);
    const native = isKubernetesGroup(kind.apiVersion) && !served;
    if (native && !KUBERNETES.has(`${kind.apiVersion} ${kind.kind}`)) return undefined;
    // A CRD's group has a dot, so this is a slip such as `app/v1`.
    const misgrouped =
      !groupOf(kind.apiVersion).includes(".") && KUBERNETES_KINDS.some((each) => each.kind === kind.kind);
    if (misgrouped && !native && !definition && !seen && !composite) return undefined;
    // An object of the scenario's own shows that its version is served, whatever an older copy of its definition says.
    if (definition ? !served && !seen?.versions.has(kind.apiVersion) : this.awaited.has(key)) return undefined;
    if (!definition && !seen && !composite && this.isDefinedInFull(groupOf(kind.apiVersion))) return undefined;

    const known = served ?? versions[0] ?? builtIn;
    const namespaced = known?.namespaced ?? seen?.namespaced ?? this.xrIsNamespaced;
    const scopeFrom = known ? "definition" : seen ? "objects" : "xr";
    const openXr = composite && !(composite.xrd && served);
    const scope = composite?.legacy ? legacyScope : "Cluster";
    const documented = served || builtIn || composite ? undefined : this.documented(kind);
    const declared = documented ? customSchema(documented) : served?.schema;
    const schema = openXr ? compositeSchema(undefined, scope, "Automatic") : declared;
    const compiledIn = native && CHECKED_VERSIONS.includes(kind.apiVersion);
    if (!known && kind.kind !== "") {
      const like = seen ? "its objects in the scenario" : "the XR";
      const taken = `${composite?.legacy ? "a legacy XR, " : ""}${namespaced ? "namespaced" : "cluster-scoped"} like ${like}`;
      const advice = composite ? "" : ` ${HOW_TO_CHECK}`;
      this.assumptions.add(
        `${key} has no ${composite ? "XRD" : "CRD"} here, so it is taken to be installed, ${taken}${documented ? "." : `, and to allow any field.${advice}`}`,
      );
    }
    if (composite && namespaced && !this.profile.modernXrs) {
      this.assumptions.add(
        `Crossplane v1.20 has no namespaced XRs. ${key} keeps its namespace here, and composes into it as on v2.`,
      );
    }
    const statusSubresource =
      composite !== undefined || (served?.statusSubresource ?? !(native && /^(?:ConfigMap|Secret)$/.test(kind.kind)));
    return {
      plural: known?.plural ?? pluralOf(kind.kind),
      namespaced,
      scopeFrom,
      native,
      statusSubresource,
      replicas: served?.replicas,
      schema,
      checkedBy: compiledIn ? "go-types" : declared && !openXr ? "schema" : undefined,
    };
  }
}
