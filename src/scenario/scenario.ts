import type { Identity, Kind } from "../kube/identity.ts";
import type { JsonObject } from "../kube/json.ts";
import type { Files, Locator, SourceDocument, SourceRange } from "../kube/source.ts";
import type { CrossplaneVersion, Providers, World } from "../trace/trace.ts";

/** One example, with the documents that it needs sorted into roles. Lists are unpacked, and claims have become XRs. */
export interface Scenario {
  readonly files: Files;
  readonly settings: Settings;
  /** At least one. An Operation stands here too. */
  readonly xrs: readonly SourceDocument[];
  /** The first XR's own comes first. */
  readonly compositions: readonly SourceDocument[];
  readonly functions: readonly SourceDocument[];
  /** Whether a function that is not in `functions`, nor embedded in a project, is not installed. */
  readonly listsAllFunctions: boolean;
  readonly xrds: readonly SourceDocument[];
  /** The other objects in the cluster, CRDs among them. */
  readonly required: readonly SourceDocument[];
  readonly observed: readonly SourceDocument[];
  readonly credentials: readonly SourceDocument[];
  /** OpenAPI v3 documents. */
  readonly schemas: readonly JsonObject[];
  /** The folders that hold a `cue.mod/module.cue`. The top of the scenario is the empty string. */
  readonly cueModules: readonly string[];
  readonly roles: readonly RoleGiven[];
  /** Objects elsewhere in the repository, which join `required` if a lookup asks for them. Nearest first. */
  readonly elsewhere: readonly (readonly SourceDocument[])[];
  /** What the loader saw that may not work in a cluster. */
  readonly warnings: readonly { readonly message: string; readonly range: SourceRange }[];
}

export type Role = "xr" | "composition" | "functions" | "xrd" | "required" | "observed" | "credentials";

/** The role that a document or file was given, or why it was given none. */
export interface RoleGiven {
  readonly range: SourceRange;
  /** `Kind namespace/name`, for a document. */
  readonly object?: string;
  readonly role: Role | "settings" | "schema" | "module" | "code" | "recorded" | "none";
  readonly why: string;
  /** `use` in scenario.yaml or the file's name gave the role, not the content. */
  readonly named?: true;
  /** The user probably meant it to have an effect, and it has none. */
  readonly surprising?: true;
}

/** scenario.yaml, with its defaults filled in. Times are in seconds. */
export interface Settings {
  readonly crossplane: CrossplaneVersion;
  readonly world: World;
  /** Absent when nothing chose, which is as `none`. */
  readonly providers?: Providers;
  readonly mounts: ReadonlyMap<string, string>;
  readonly context: JsonObject;
  readonly controller: {
    readonly realtime: boolean;
    readonly responseCache: boolean;
    readonly pollInterval: number;
    readonly syncInterval: number;
  };
  readonly deny: readonly Kind[];
  readonly until?: number;
  readonly timeline: readonly TimelineEvent[];
  /** Finds a setting in scenario.yaml, when there is such a file. */
  readonly source?: Locator;
}

export interface Overrides extends Partial<Pick<Settings, "crossplane" | "world">> {
  /** The id of the example to run, or the file of its XR. */
  readonly example?: string;
  /** `auto-unless-scripted` gives way to scenario.yaml's own `providers`, and to its `provider` events. */
  readonly providers?: Providers | "auto-unless-scripted";
}

export type TimelineEvent = { readonly at: number; readonly missed: boolean; readonly range: SourceRange } & Change;

/** `xr` is `namespace/name` or `name`; without it a change to a composed resource applies to every XR. */
export type Change =
  | { readonly type: "apply"; readonly document: SourceDocument }
  | {
      readonly type: "provider";
      readonly resource: string;
      readonly xr?: string;
      readonly ready?: boolean;
      readonly status?: JsonObject;
      readonly annotations?: Readonly<Record<string, string>>;
      readonly connectionDetails?: Readonly<Record<string, string>>;
    }
  | { readonly type: "delete"; readonly object: Identity }
  | { readonly type: "deleteComposed"; readonly resource: string; readonly xr?: string }
  | { readonly type: "grant"; readonly kind: Kind }
  | { readonly type: "restart" };

/** Why a scenario cannot be run. It is plain data, so that it can cross from a worker. */
export interface Problem {
  readonly message: string;
  readonly range?: SourceRange;
  /** The `functionRef` name of a function that is neither built in, remote nor recorded. */
  readonly unknownFunction?: string;
  /** The run was ended before it had a trace, and the files may be sound. */
  readonly cutShort?: true;
}
