import type { JsonObject } from "../kube/json.ts";
import { Capability } from "../protocol/messages.ts";
import type { CrossplaneVersion } from "../trace/trace.ts";

/** Everything that differs between the versions of Crossplane. */
export interface Profile {
  readonly capabilities: readonly Capability[];
  /** Serves `requirements.resources`, schemas, a selector's namespace, and a step's own `requirements`. */
  readonly servesRequiredResources: boolean;
  /** Ends the loop after one call when the request already held everything that was asked for. */
  readonly exitsAfterFirstCall: boolean;
  /** Watches required resources, and prefetches them from the last reconcile's requirements. */
  readonly tracksDependencies: boolean;
  readonly responseCache: "inside the loop" | "around the loop";
  /** Otherwise only an update of a composed resource, and only a new revision, wakes the XR. */
  readonly hearsEveryEvent: boolean;
  readonly circuitBreaker: boolean;
  /** Otherwise the earlier of two timers fires, whatever woke the XR in between. */
  readonly eventCancelsTimer: boolean;
  readonly reconcilesPerSecond: number;
  /** Otherwise every XR keeps Crossplane's fields directly under `spec`. */
  readonly modernXrs: boolean;
  /** What the API server adds to a Composition's spec, and so to the hash that names its revision. */
  readonly compositionDefaults: JsonObject;
  /** `hashed` also keeps a function's `generateName`, and checks names. */
  readonly names: "hashed" | "random";
  readonly emptyClaimLabels: boolean;
  readonly deletesUncontrolled: boolean;
  readonly propagation: "foreground" | "background";
  readonly sortsRefsByNamespace: boolean;
  readonly systemConditions: readonly string[];
  readonly observedGeneration: boolean;
  /** The apply of the desired status carries the XR's conditions too. */
  readonly resendsConditions: boolean;
  readonly skipsUnchangedStatus: boolean;
  readonly writesAfterDeadline: boolean;
  /** Honours the poll-interval and reconcile-requested-at annotations. */
  readonly reconcileAnnotations: boolean;
  /** Adds what the service account lacks to a failed apply. */
  readonly reviewsAccess: boolean;
  /** Otherwise `crossplane render` has logic of its own, which generates no names. */
  readonly rendersWithReconciler: boolean;
  /** Crossplane's own kinds, as `Kind.group`, that other releases have and this one lacks. */
  readonly lacks: readonly string[];
  /** A refusal to delete names the Usage by its Go type. */
  readonly namesUsageType: boolean;
}

const V2_4: Profile = {
  capabilities: [
    Capability.CAPABILITIES,
    Capability.REQUIRED_RESOURCES,
    Capability.CREDENTIALS,
    Capability.CONDITIONS,
    Capability.REQUIRED_SCHEMAS,
  ],
  servesRequiredResources: true,
  exitsAfterFirstCall: true,
  tracksDependencies: true,
  responseCache: "around the loop",
  hearsEveryEvent: true,
  circuitBreaker: true,
  eventCancelsTimer: true,
  reconcilesPerSecond: Number.POSITIVE_INFINITY,
  modernXrs: true,
  compositionDefaults: { mode: "Pipeline" },
  names: "hashed",
  emptyClaimLabels: false,
  deletesUncontrolled: false,
  propagation: "foreground",
  sortsRefsByNamespace: true,
  systemConditions: ["Ready", "Synced", "Healthy", "UpToDate", "Responsive"],
  observedGeneration: true,
  resendsConditions: true,
  skipsUnchangedStatus: true,
  writesAfterDeadline: true,
  reconcileAnnotations: true,
  reviewsAccess: true,
  rendersWithReconciler: true,
  lacks: ["ControllerConfig.pkg.crossplane.io", "StoreConfig.secrets.crossplane.io"],
  namesUsageType: true,
};

export const PROFILES: Readonly<Record<CrossplaneVersion, Profile>> = {
  "v2.4": V2_4,
  "v2.3": { ...V2_4, exitsAfterFirstCall: false, tracksDependencies: false, deletesUncontrolled: true },
  "v1.20": {
    capabilities: [],
    servesRequiredResources: false,
    exitsAfterFirstCall: false,
    tracksDependencies: false,
    responseCache: "inside the loop",
    hearsEveryEvent: false,
    circuitBreaker: false,
    eventCancelsTimer: false,
    reconcilesPerSecond: 100,
    modernXrs: false,
    compositionDefaults: { mode: "Resources", publishConnectionDetailsWithStoreConfigRef: { name: "default" } },
    names: "random",
    emptyClaimLabels: true,
    deletesUncontrolled: true,
    propagation: "background",
    sortsRefsByNamespace: false,
    systemConditions: ["Ready", "Synced", "Healthy"],
    observedGeneration: false,
    resendsConditions: false,
    skipsUnchangedStatus: false,
    writesAfterDeadline: false,
    reconcileAnnotations: false,
    reviewsAccess: false,
    rendersWithReconciler: false,
    lacks: [
      "ClusterUsage.protection.crossplane.io",
      "Usage.protection.crossplane.io",
      "CronOperation.ops.crossplane.io",
      "Operation.ops.crossplane.io",
      "WatchOperation.ops.crossplane.io",
      "ManagedResourceActivationPolicy.apiextensions.crossplane.io",
      "ManagedResourceDefinition.apiextensions.crossplane.io",
    ],
    namesUsageType: false,
  },
};
