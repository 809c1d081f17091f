import { groupOf, type Kind } from "./identity.ts";

export interface BuiltInKind {
  readonly namespaced: boolean;
  readonly plural: string;
}

/** By API group: the namespaced kinds, then the cluster-scoped ones. */
const KINDS: readonly (readonly [group: string, namespaced: string, clusterScoped: string])[] = [
  [
    "",
    "ConfigMap Endpoints Event LimitRange PersistentVolumeClaim Pod PodTemplate ReplicationController ResourceQuota Secret Service ServiceAccount",
    "Namespace Node PersistentVolume",
  ],
  [
    "admissionregistration.k8s.io",
    "",
    "MutatingWebhookConfiguration ValidatingAdmissionPolicy ValidatingAdmissionPolicyBinding ValidatingWebhookConfiguration",
  ],
  ["apiextensions.k8s.io", "", "CustomResourceDefinition"],
  ["apiregistration.k8s.io", "", "APIService"],
  ["apps", "ControllerRevision DaemonSet Deployment ReplicaSet StatefulSet", ""],
  ["autoscaling", "HorizontalPodAutoscaler", ""],
  ["batch", "CronJob Job", ""],
  ["certificates.k8s.io", "", "CertificateSigningRequest"],
  ["coordination.k8s.io", "Lease", ""],
  ["discovery.k8s.io", "EndpointSlice", ""],
  ["events.k8s.io", "Event", ""],
  ["flowcontrol.apiserver.k8s.io", "", "FlowSchema PriorityLevelConfiguration"],
  ["networking.k8s.io", "Ingress NetworkPolicy", "IngressClass IPAddress ServiceCIDR"],
  ["node.k8s.io", "", "RuntimeClass"],
  ["policy", "PodDisruptionBudget", ""],
  ["rbac.authorization.k8s.io", "Role RoleBinding", "ClusterRole ClusterRoleBinding"],
  ["resource.k8s.io", "ResourceClaim ResourceClaimTemplate", "DeviceClass ResourceSlice"],
  ["scheduling.k8s.io", "", "PriorityClass"],
  ["storage.k8s.io", "CSIStorageCapacity", "CSIDriver CSINode StorageClass VolumeAttachment VolumeAttributesClass"],
  [
    "apiextensions.crossplane.io",
    "",
    "CompositeResourceDefinition Composition CompositionRevision EnvironmentConfig ManagedResourceActivationPolicy ManagedResourceDefinition Usage",
  ],
  ["ops.crossplane.io", "", "CronOperation Operation WatchOperation"],
  [
    "pkg.crossplane.io",
    "",
    "Configuration ConfigurationRevision ControllerConfig DeploymentRuntimeConfig Function FunctionRevision ImageConfig Lock Provider ProviderRevision",
  ],
  ["protection.crossplane.io", "Usage", "ClusterUsage"],
];

/** The versions whose Go types are compiled into the built-in-kinds binary. */
export const CHECKED_VERSIONS: readonly string[] = [
  "v1",
  "apps/v1",
  "autoscaling/v1",
  "autoscaling/v2",
  "batch/v1",
  "coordination.k8s.io/v1",
  "discovery.k8s.io/v1",
  "networking.k8s.io/v1",
  "node.k8s.io/v1",
  "policy/v1",
  "rbac.authorization.k8s.io/v1",
  "scheduling.k8s.io/v1",
  "storage.k8s.io/v1",
];

const OWN_GROUPS = new Set(["extensions", ...KINDS.map(([group]) => group).filter((group) => !isCrossplanes(group))]);

function isCrossplanes(group: string): boolean {
  return group.endsWith("crossplane.io");
}

/** Whether an apiVersion's group is one of Kubernetes' own, to which no CRD can add a kind. */
export const isKubernetesGroup = (apiVersion: string): boolean => OWN_GROUPS.has(groupOf(apiVersion));

/** Each of Kubernetes' own kinds, at each version that 1.34 serves by default. */
export const KUBERNETES_KINDS: readonly Kind[] = KINDS.filter(([group]) => !isCrossplanes(group)).flatMap(
  ([group, ...scopes]) => {
    const versions = group === "autoscaling" ? ["v2", "v1"] : ["v1"];
    return (scopes.join(" ").match(/\w+/g) ?? []).flatMap((kind) =>
      versions.map((version) => ({ apiVersion: group ? `${group}/${version}` : version, kind })),
    );
  },
);

/** Kubernetes' own guess at a kind's resource name. */
export function pluralOf(kind: string): string {
  const lower = kind.toLowerCase();
  if (lower === "endpoints") return lower;
  if (/(?:s|x|ch|sh)$/.test(lower)) return `${lower}es`;
  return /[^aeiou]y$/.test(lower) ? `${lower.slice(0, -1)}ies` : `${lower}s`;
}

const BY_NAME: ReadonlyMap<string, BuiltInKind> = new Map(
  KINDS.flatMap(([group, ...scopes]) =>
    scopes.flatMap((kinds, scope) =>
      (kinds.match(/\w+/g) ?? []).map(
        (kind) => [`${group}/${kind}`, { namespaced: scope === 0, plural: pluralOf(kind) }] as const,
      ),
    ),
  ),
);

/** A kind that every cluster with Crossplane has, at whatever version. */
export function builtInKind({ apiVersion, kind }: Kind): BuiltInKind | undefined {
  return BY_NAME.get(`${groupOf(apiVersion)}/${kind}`);
}
