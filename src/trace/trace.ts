import type { Identity, Kind } from "../kube/identity.ts";
import type { JsonObject } from "../kube/json.ts";
import type { ResourceSelectorJson, RunFunctionRequestJson, RunFunctionResponseJson } from "../protocol/messages.ts";
import type { Finding } from "./finding.ts";
import type { Notes } from "./notes.ts";
import type { ProviderReport } from "./providers.ts";
import type { Refusal } from "./refusal.ts";

export const CROSSPLANE_VERSIONS = ["v2.4", "v2.3", "v1.20"] as const;
export type CrossplaneVersion = (typeof CROSSPLANE_VERSIONS)[number];

export const WORLDS = ["cluster", "render"] as const;
export type World = (typeof WORLDS)[number];

export const PROVIDERS = ["auto", "none"] as const;
export type Providers = (typeof PROVIDERS)[number];

/** Everything that a run did. Programs read this as JSON, so fields are only ever added. */
export interface Trace extends Surroundings {
  readonly version: 1;
  readonly crossplane: CrossplaneVersion;
  readonly world: World;
  /** In the order they ran. */
  readonly reconciles: readonly Reconcile[];
  readonly findings: readonly Finding[];
  /** Only while a run goes on: Kubernetes' code is loading, and these reconciles, which it has not checked, will be replaced. */
  readonly checking?: true;
  /** What `cuefn render`, which stops after two passes, makes of each cuefn step of the first reconcile. */
  readonly cuefnRender?: readonly CuefnVerdict[];
}

export interface CuefnVerdict {
  readonly reconcile: number;
  readonly step: string;
  /** It renders the same resources as Crossplane, or both fail. */
  readonly agrees: boolean;
  /** What it prints, or why it fails. */
  readonly output?: string;
  readonly error?: string;
}

/** What a world reports beside its reconciles. */
export interface Surroundings {
  /** `limit` is a phrase that names what ended the run. */
  readonly cutShort?: { readonly limit: string };
  /** The scenario's timeline events as they happened, and the breaker opening or closing. */
  readonly timeline?: readonly Happening[];
  /** The objects that those events acted on, as they are at the end, whether or not an XR has seen that. */
  readonly eventTargets?: readonly { readonly identity: Identity; readonly object: JsonObject | null }[];
  readonly pendingTimers?: readonly Timer[];
  /** What the world assumed about kinds that the scenario does not define, a sentence each. */
  readonly assumptions?: readonly string[];
  /** The scenario's own XRs, XRDs and CRDs that the API server refused. */
  readonly refusals?: readonly Refusal[];
  /** The claims, Usages, CronOperations and WatchOperations at the end. Their controllers call no function. */
  readonly supporting?: readonly SupportingObject[];
  /** What should have been deleted by the end, and was not. */
  readonly stuck?: readonly Stuck[];
  /** Present when providers were automatic. */
  readonly providers?: ProviderReport;
  /** Only inside a review: when the new files were applied, what was refused of them, and a limit met before that. */
  readonly update?: { readonly at: number; readonly refusals: readonly Refusal[]; readonly earlierLimit?: string };
}

export interface SupportingObject {
  readonly object: JsonObject;
  /** Of its last reconcile. */
  readonly events: readonly KubeEvent[];
  readonly error?: string;
}

export interface Stuck {
  readonly object: Identity;
  /** The API server's refusal, or what the object waits for. */
  readonly reason: string;
}

export interface Happening {
  readonly at: number;
  readonly type:
    | "apply"
    | "provider"
    | "delete"
    | "grant"
    | "restart"
    | "breaker"
    | "claim"
    | "usage"
    | "operation"
    | "teardown";
  /** A short phrase, such as "ConfigMap default/cfg changed". */
  readonly summary: string;
  /** Its position in scenario.yaml's `timeline`. What a controller or an automatic provider does has none. */
  readonly index?: number;
  readonly object?: Identity;
  /** For a teardown: the objects that went, in order. */
  readonly objects?: readonly Identity[];
  /** The API server's message, when it refused a deletion or an XR. */
  readonly refused?: string;
  /** The object's labels before and after, for telling which selectors it matched. */
  readonly labels?: readonly Readonly<Record<string, string>>[];
  readonly missed?: true;
  /** Why the event, or a part of it, had no effect. */
  readonly skipped?: string;
  /** The XRs that a watch woke because of it. */
  readonly woke: readonly string[];
}

export interface Timer {
  readonly xr: string;
  readonly reason: "ttl" | "poll" | "backoff";
  readonly at: number;
}

export interface Reconcile {
  /** Seconds on the simulated clock, at its start. */
  readonly at: number;
  /** Later than `at` only when a read blocked. */
  readonly end: number;
  /** `namespace/name`, or `name`. */
  readonly xr: string;
  /** The XR's type, which tells apart two XRs of one name. */
  readonly xrKind: Kind;
  /** It is an Operation that is reconciled: `xr`, `xrKind` and `composite` are its own, and `composed` is what it applied. */
  readonly operation?: { readonly createdBy?: string };
  readonly triggers: readonly Trigger[];
  /** The name of the Composition, once one was selected. For an Operation, `Kind/name` of what holds its pipeline. */
  readonly composition?: string;
  /** Those that ran. */
  readonly steps: readonly Step[];
  /** The names of the steps that a failure kept from running. */
  readonly notRun?: readonly string[];
  /** In upstream's wording. */
  readonly error?: string;
  /** The XR afterwards; null once it is gone. */
  readonly composite: JsonObject | null;
  /** Afterwards, by composition resource name. */
  readonly composed: Readonly<Record<string, JsonObject>>;
  /** Names garbage collected by this reconcile. */
  readonly deleted: readonly string[];
  readonly events: readonly KubeEvent[];
  /** What became of each desired resource that was applied, by name. */
  readonly applied?: Readonly<Record<string, "created" | "changed" | "unchanged" | "invalid">>;
  /** The types of the conditions that functions meant for a claim too. */
  readonly claimConditions?: readonly string[];
  /** The XR's claim, once it has caught up with this reconcile. */
  readonly claim?: ClaimState;
  /** Kinds that this reconcile was refused access to. */
  readonly denied?: readonly Kind[];
  /** Its writes that the API server refused for what they held. */
  readonly refusals?: readonly Refusal[];
  /** The composed resources that have no schema here, by name. A cluster may refuse them. */
  readonly unchecked?: readonly string[];
  /** No reconcile ran: the API server refused the XR itself, with `error`. `composite` is the XR as it was written. */
  readonly refused?: true;
  /**
   * No reconcile ran: a composed resource changed or went, and nothing woke the XR before the next event or the end.
   * The entry has no triggers and no steps. It holds the objects as they now are, and the last reconcile's error.
   */
  readonly unheard?: true;
  /** It is from an inspector's log that lacks the end of its pipeline, so no outcome is known. This says what is missing. */
  readonly incomplete?: string;
  /** The controller afterwards, in the cluster world. */
  readonly controller?: ControllerState;
}

export interface ClaimState {
  /** Null once it is gone. */
  readonly object: JsonObject | null;
  /** Since the XR's reconcile before. */
  readonly events: readonly KubeEvent[];
  /** Its connection Secret, once that exists. */
  readonly secret?: { readonly name: string; readonly keys: readonly string[] };
}

export interface Trigger {
  readonly reason: "start" | "watch" | "ttl" | "poll" | "backoff" | "resync" | "restart";
  /** `Kind namespace/name`, or `Kind name`. */
  readonly object?: string;
}

export interface KubeEvent {
  readonly type: "Normal" | "Warning";
  readonly reason: string;
  readonly message: string;
}

export interface ControllerState {
  /** Whether the reconcile changed anything in the API server. */
  readonly wrote: boolean;
  /** This XR's record in the dependency tracker. Absent when it has none. */
  readonly tracked?: {
    readonly composed: readonly Identity[];
    readonly required: readonly {
      readonly step: string;
      readonly key: string;
      readonly selector: ResourceSelectorJson;
    }[];
  };
  readonly watches: readonly Kind[];
  readonly timer?: Timer;
  readonly breakerOpen?: true;
}

export interface Step {
  readonly name: string;
  /** The step's `functionRef.name`. */
  readonly functionRef: string;
  /** The built-in function that ran, such as `function-hcl`. Absent for a remote or recorded one. */
  readonly builtIn?: string;
  readonly outcome: "stable" | "unstable" | "fatal" | "error";
  /** One per call; a step answered from the response cache has one, marked cached. */
  readonly passes: readonly Pass[];
}

export interface Pass {
  readonly request: RunFunctionRequestJson;
  /** Absent when the call failed. */
  readonly response?: RunFunctionResponseJson;
  readonly error?: string;
  /** The response cache answered, and the function was not called. */
  readonly cached: boolean;
  /** True unless this response's desired state became the step's output. */
  readonly discarded: boolean;
  /** Keys that cuefn filled with `[]` because nothing had been delivered. */
  readonly seededEmpty: readonly string[];
  /** Keys that Crossplane delivered unasked, from the last reconcile's requirements. */
  readonly prefetched: readonly string[];
  /** Keys that the step's own `requirements` in the Composition delivered. */
  readonly bootstrapped?: readonly string[];
  /** After this pass, for the next. */
  readonly fetched: readonly Fetch[];
  readonly verdict: Verdict;
  readonly notes?: Notes;
}

/** Why the loop went on or stopped after a pass. */
export type Verdict =
  | "requirements-changed"
  | "no-requirements"
  | "same-requirements"
  | "already-delivered"
  | "too-many-passes"
  | "fatal"
  | "call-failed"
  | "fetch-failed"
  | "cached"
  | "not-logged";

export interface Fetch {
  readonly field: "resources" | "extraResources" | "schemas";
  readonly key: string;
  /** `Kind namespace/name`, or `Kind name`. */
  readonly objects: readonly string[];
  readonly error?: string;
  /** The error is for lack of RBAC. */
  readonly denied?: true;
}
