import { groupOf, identityOf, type Kind } from "../../kube/identity.ts";
import { type JsonObject, objectAt, own } from "../../kube/json.ts";
import { builtInKind, pluralOf } from "../../kube/kinds.ts";
import { groupKind } from "../../kube/metadata.ts";
import { printYaml } from "../../kube/print-yaml.ts";
import { claimCrdOf, defines, definitionsOf, isCrd } from "../../kube/schema/definition.ts";
import type { SourceRange } from "../../kube/source.ts";
import { setSetting } from "../../scenario/edits/settings.ts";
import type { Cell } from "../../trace/finding.ts";
import { cellOf, desiredAfter, type Evidence, writerOf } from "../evidence.ts";
import { offer } from "../fixes/edits.ts";
import { lookupRange, lookupsOf } from "../lookups/lookups.ts";
import { type Occurrence, once } from "../occurrence.ts";
import { agree, listed } from "../wording.ts";

/** What Crossplane's Helm chart lets it both read and write. It may write Events, and not read them. */
const GRANTED = new Set([
  "Secret",
  "ConfigMap",
  "Service",
  "ServiceAccount",
  "Lease.coordination.k8s.io",
  "MutatingWebhookConfiguration.admissionregistration.k8s.io",
  "ValidatingWebhookConfiguration.admissionregistration.k8s.io",
  "Deployment.apps",
  "CustomResourceDefinition.apiextensions.k8s.io",
]);
const READ = ["get", "list", "watch"];
const WRITE = ["create", "update", "patch", "delete"];
const RBAC = "rbac.authorization.k8s.io";

/** Kubernetes lets nobody hand out permissions that they lack, unless they may `escalate` the role, or `bind` it. */
function delegationRules(uses: readonly Kind[]): JsonObject[] {
  const kinds = new Set(uses.filter(({ apiVersion }) => groupOf(apiVersion) === RBAC).map(({ kind }) => kind));
  const rule = (verb: string, roles: boolean, clusterRoles: boolean): JsonObject[] => {
    const resources = [...(roles ? ["roles"] : []), ...(clusterRoles ? ["clusterroles"] : [])];
    return resources.length > 0 ? [{ apiGroups: [RBAC], resources, verbs: [verb] }] : [];
  };
  return [
    ...rule("escalate", kinds.has("Role"), kinds.has("ClusterRole")),
    ...rule("bind", kinds.has("RoleBinding"), kinds.has("RoleBinding") || kinds.has("ClusterRoleBinding")),
  ];
}

interface Use extends Kind {
  readonly composed: boolean;
  /** Crossplane's RBAC manager grants a provider's kinds by itself. */
  readonly managed: boolean;
  place(): { readonly range?: SourceRange; readonly cell?: Cell };
}

const isManaged = (object: JsonObject | undefined): boolean => objectAt(object, "spec", "forProvider") !== undefined;

function usesIn({ steps }: Evidence): Map<string, Use> {
  const uses = new Map<string, Use>();
  for (const run of steps) {
    for (const [key, { apiVersion = "", kind = "" }] of lookupsOf(run)) {
      const managed = isManaged(own(run.final.request.requiredResources, key)?.items?.[0]?.resource);
      const use = {
        apiVersion,
        kind,
        composed: false,
        managed,
        place: () => ({ range: lookupRange(run, key), cell: cellOf(run, "requirements", key) }),
      };
      if (!uses.has(groupKind(use))) uses.set(groupKind(use), use);
    }
    for (const [name, { resource }] of Object.entries(desiredAfter(run))) {
      const use = {
        ...identityOf(resource),
        composed: true,
        managed: isManaged(resource),
        place: () => writerOf(run.run, name),
      };
      if (!uses.get(groupKind(use))?.composed) uses.set(groupKind(use), use);
    }
  }
  return uses;
}

function clusterRole({ scenario }: Evidence, uses: readonly (Kind & { readonly composed?: boolean })[]): string {
  const pluralFor = (kind: Kind): string => {
    const crd = scenario.required.find(({ object }) => isCrd(object) && defines(object, kind));
    return (crd && definitionsOf(crd.object)[0]?.plural) ?? builtInKind(kind)?.plural ?? pluralOf(kind.kind);
  };
  return printYaml({
    apiVersion: "rbac.authorization.k8s.io/v1",
    kind: "ClusterRole",
    metadata: { name: "composition-access", labels: { "rbac.crossplane.io/aggregate-to-crossplane": "true" } },
    rules: [
      ...uses.map((use) => ({
        apiGroups: [groupOf(use.apiVersion)],
        resources: [pluralFor(use)],
        verbs: use.composed ? [...READ, ...WRITE] : READ,
      })),
      ...delegationRules(uses.filter(({ composed }) => composed)),
    ],
  });
}

function isGrantedByDefault({ scenario }: Evidence, use: Use): boolean {
  const ownGroup = /(^|\.)(crossplane|upbound)\.io$/.test(groupOf(use.apiVersion));
  const composite =
    scenario.xrds.some(({ object }) => defines(object, use) || defines(claimCrdOf(object) ?? {}, use)) ||
    scenario.compositions.some(
      ({ object }) => groupKind(identityOf(objectAt(object, "spec", "compositeTypeRef"))) === groupKind(use),
    );
  return use.kind === "" || GRANTED.has(groupKind(use)) || ownGroup || use.managed || composite;
}

export function* needsRbac(evidence: Evidence): Generator<Occurrence> {
  const { files, scenario, reconciles } = evidence;
  const uses = usesIn(evidence);
  const denied = new Map(
    reconciles
      .toReversed()
      .flatMap(({ reconcile, index }) =>
        (reconcile.denied ?? []).map((kind) => [groupKind(kind), { kind, index, reconcile }] as const),
      ),
  );

  for (const [name, { kind, index, reconcile }] of denied) {
    const use = uses.get(name);
    const { range, cell = { reconcile: index } } = use?.place() ?? {};
    const position = scenario.settings.deny.findIndex((each) => groupKind(each) === name);
    const effect =
      reconcile.end > reconcile.at ? "blocks for up to two minutes, with no sign on the XR" : "fails as Forbidden";
    yield once({
      severity: "error",
      message: `Crossplane may not ${use?.composed ? "manage" : "read"} ${name}, so the reconcile of ${reconcile.xr} ${effect}. Grant the kind with this ClusterRole.`,
      range: range ?? scenario.settings.source?.locate(["deny", position]),
      cell,
      snippet: clusterRole(evidence, [use ?? kind]),
      fixes: position < 0 ? [] : offer(`Grant ${kind.kind}`, () => setSetting(files, ["deny", position], undefined)),
    });
  }

  const beyond = [...uses].filter(([name, use]) => !denied.has(name) && !isGrantedByDefault(evidence, use));
  const [first] = beyond;
  if (!first) return;
  const delegates = delegationRules(beyond.map(([, use]) => use).filter(({ composed }) => composed)).length > 0;
  const caution = delegates
    ? " With escalate and bind, Crossplane can grant any permission, also one that it lacks."
    : "";
  yield once({
    severity: "info",
    message: `Crossplane has no access to ${listed(beyond.map(([name]) => name))} by default. Unless a provider or an XRD installs ${agree(beyond, "that kind", "those kinds")}, a cluster needs this ClusterRole.${caution}`,
    range: first[1].place().range,
    snippet: clusterRole(
      evidence,
      beyond.map(([, use]) => use),
    ),
  });
}
