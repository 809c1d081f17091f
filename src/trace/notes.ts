import type { Json } from "../kube/json.ts";
import type { SourceRange } from "../kube/source.ts";

/** What a built-in function tells the debugger beside its response. Every range is in one of the user's own files. */
export interface Notes {
  /**
   * Set when no built-in function answered: one was called over gRPC, or a file in `recorded/` stood in for it.
   * `stale` is a response that was recorded for a different request.
   */
  readonly answeredBy?: "remote" | "recorded" | "stale" | "hand-written" | "skipped";
  /** Keys that cuefn filled with `[]` because nothing had been delivered. */
  readonly seededEmpty?: readonly string[];
  /** The value that the user's code saw. `root` is how the code spells its top: `input`, `req`, or nothing. */
  readonly saw?: { readonly language: CodeLanguage; readonly root: string; readonly value: Json };
  /** A template's output, before it was split into documents. */
  readonly rendered?: string;
  /** Why the call failed or was fatal, when the cause is in the user's code or input. The first is the main one. */
  readonly errors?: readonly SourceError[];
  /** Where each resource that this step wrote is defined. */
  readonly resources?: readonly Definition[];
  /** Where each requirement that this step asked for is defined. */
  readonly requirements?: readonly Definition[];
  /** Requirement keys that the code reads, or that the input lists, whether or not they were asked for. */
  readonly reads?: readonly RequirementRead[];
  /** Blocks and resources that were left out of this response. */
  readonly withheld?: readonly Withheld[];
  readonly locals?: readonly Local[];
  readonly patches?: readonly PatchNote[];
  /** Resource names that this step wrote more than once, each with the place of the later write. */
  readonly overwritten?: readonly Definition[];
  /** Parts of the input or output that had no effect. */
  readonly ignored?: readonly { readonly message: string; readonly range?: SourceRange }[];
  /** Functions that read the clock or randomness in this call, such as `now` and `uuidv4`. */
  readonly impure?: readonly Definition[];
  /** What this step made of each resource's readiness. `why` is a phrase, such as "it is not observed yet". */
  readonly readiness?: readonly { readonly name: string; readonly ready: boolean; readonly why: string }[];
}

export type CodeLanguage = "cue" | "hcl" | "template";

export interface SourceError {
  readonly message: string;
  readonly range?: SourceRange;
  /** Set when the code does not even parse or load, so that the passes say nothing about its logic. */
  readonly unparsed?: true;
  /** The field of the step's input that the function does not know. */
  readonly unknownField?: string;
  /** The values of composed resources that the failing expression reads. */
  readonly reads?: readonly Awaited[];
}

export interface Definition {
  readonly name: string;
  readonly range?: SourceRange;
}

export interface RequirementRead extends Definition {
  /** The request field that the code looks in; `either` when it falls back from one to the other. */
  readonly field: "resources" | "extraResources" | "either";
  /** Why the function chose not to ask for it, when it knows. */
  readonly why?: string;
}

export interface Withheld {
  /** `deferred`: a value is not there yet. `guard`: a condition is false. `sequence` and `patch`: held back by a rule. */
  readonly cause: "deferred" | "guard" | "sequence" | "patch";
  /** The kind of block: `resource`, `group`, `composite-status` and so on. */
  readonly block: string;
  /** Empty for a block that has no name. */
  readonly name: string;
  /** The whole block. */
  readonly range?: SourceRange;
  readonly waitsFor: readonly Awaited[];
  /** Set when it is left out only because the enclosing block of this kind is, which has an entry of its own. */
  readonly within?: string;
  /** Set on a guard that read nothing but the XR as it was written, so that waiting changes nothing. */
  readonly switchedOff?: true;
}

export interface Awaited {
  /** As the user wrote it, such as `req.resource.vpc.status.atProvider.id`. */
  readonly text: string;
  readonly range?: SourceRange;
  /** Set when waiting will not help: the error, such as a misspelt function. */
  readonly problem?: string;
  /** Set when the value belongs to a composed resource: its name in the desired state, and the path in the object. */
  readonly resource?: { readonly name: string; readonly path: readonly (string | number)[] };
}

export interface Local {
  readonly name: string;
  /** The name in its declaration. */
  readonly range: SourceRange;
  /** The block in which it is visible. Absent at the top level. */
  readonly scope?: SourceRange;
  /** Absent while it is unknown. */
  readonly value?: Json;
}

export interface PatchNote {
  /** The resource's name. Absent for an environment patch. */
  readonly resource?: string;
  /** Counted after patch sets are inlined, as upstream's messages count. */
  readonly index: number;
  readonly type: string;
  readonly patchSet?: string;
  readonly range?: SourceRange;
  /** One source, or a Combine patch's several. `object` is a phrase, such as "observed XR". No value: not found. */
  readonly from: readonly { readonly object: string; readonly path: string; readonly value?: Json }[];
  /** The value after the combining, if any, and after each transform that ran. */
  readonly transforms: readonly { readonly label: string; readonly value: Json }[];
  readonly to: { readonly object: string; readonly path: string };
  readonly required: boolean;
  readonly outcome: "applied" | "no-source" | "not-observed" | "failed";
  /** Why it was skipped or failed. */
  readonly why?: string;
}
