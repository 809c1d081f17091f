import type { Json, Path } from "../kube/json.ts";
import type { SourceRange } from "../kube/source.ts";

/** What a built-in function tells the debugger beside its response. Every range is in one of the user's own files. */
export interface Notes {
  /**
   * Set when no built-in function answered: one was called over gRPC, or a file in `recorded/` stood in for it.
   * `stale` is a response that was recorded for a different request.
   */
  readonly answeredBy?: "remote" | "recorded" | "stale" | "hand-written" | "skipped";
  /** Beside `answeredBy`, when a built-in function could have answered: a sentence on how to run it. */
  readonly howToRun?: string;
  /** Keys that cuefn filled with `[]` because nothing had been delivered. */
  readonly seededEmpty?: readonly string[];
  /** The value that the user's code saw. `root` is how the code spells its top: `input`, `req`, or nothing. */
  readonly saw?: { readonly language: CodeLanguage; readonly root: string; readonly value: Json };
  /** A template's output, before it was split into documents. */
  readonly rendered?: string;
  /** What the code printed, as with KCL's `print`. */
  readonly printed?: string;
  /** Why the call failed or was fatal, when the cause is in the user's code or input. The first is the main one. */
  readonly errors?: readonly SourceError[];
  /** Where each resource that this step wrote is defined. */
  readonly resources?: readonly ResourceDefinition[];
  /** Where this step writes the XR's status. */
  readonly status?: readonly SourceRange[];
  /** Where each requirement that this step asked for is defined. */
  readonly requirements?: readonly RequirementDefinition[];
  /** Requirement keys that the code reads, or that the input lists, whether or not they were asked for. */
  readonly reads?: readonly RequirementRead[];
  readonly misspeltSelectors?: readonly MisspeltSelector[];
  /** Blocks and resources that were left out of this response. */
  readonly withheld?: readonly Withheld[];
  readonly locals?: readonly Local[];
  readonly patches?: readonly PatchNote[];
  /** Resource names that this step wrote more than once, each with the place of the later write. */
  readonly overwritten?: readonly Definition[];
  /** Parts of the input or output that had no effect. */
  readonly ignored?: readonly Ignored[];
  /** Where a template printed `<no value>`. */
  readonly noValues?: readonly NoValue[];
  /** Numbers that a template printed without quotes, and that YAML reads as other numbers. `effect` is a phrase. */
  readonly misreadNumbers?: readonly {
    readonly text: string;
    readonly effect: string;
    readonly field: Path;
    readonly range?: SourceRange;
  }[];
  /** Functions that read the clock or randomness in this call, such as `now` and `uuidv4`. */
  readonly impure?: readonly (Definition & { readonly mapOrder?: true })[];
  /** What this step made of each resource's readiness. */
  readonly readiness?: readonly ReadinessNote[];
}

/** A value of the request that code or input reads. It need not be there. */
export interface Read {
  /** The observed XR, an observed resource or its connection details, a requirement's objects, or the context. */
  readonly from: "xr" | "resource" | "connection" | "lookup" | "context" | "other";
  /** The resource's name or the requirement's key, unless the code reads them all or computes it. */
  readonly name?: string;
  /** For a lookup it starts with the object's index. For `other` it starts at the request, or is empty if unknown. */
  readonly path: Path;
}

export type CodeLanguage = "cue" | "hcl" | "template" | "kcl";

export interface SourceError {
  readonly message: string;
  readonly range?: SourceRange;
  /** Set when the code does not even parse or load, so that the passes say nothing about its logic. */
  readonly unparsed?: true;
  /** The field of the step's input that the function does not know. */
  readonly unknownField?: string;
  /** The function that the code calls and the language does not have. */
  readonly unknownFunction?: string;
  /** The failing expression as it is written, when the message does not quote it. */
  readonly expression?: string;
  /** The values of composed resources that the failing expression reads. */
  readonly reads?: readonly Awaited[];
  /** The values that it fails over, because they are missing or unfit. Others that it reads are not listed. */
  readonly causes?: readonly Read[];
  /** A boolean or a number stands where a string must. */
  readonly wantsString?: true;
  /** A value to set in the step's input, which ends the failure. */
  readonly cure?: { readonly title: string; readonly path: Path; readonly value: Json };
}

export interface Ignored {
  readonly message: string;
  readonly range?: SourceRange;
  /** The requirement that the code looks for in the wrong field. */
  readonly requirement?: string;
  /** It tells of the loss of the XR status that earlier steps wrote. */
  readonly losesStatus?: true;
}

export interface NoValue {
  /** The action, if it is known. */
  readonly text?: string;
  readonly range?: SourceRange;
  readonly reads: readonly Read[];
  /** The resource that it was printed into. Absent for the XR. */
  readonly resource?: string;
  readonly field: Path;
}

export interface ReadinessNote {
  readonly name: string;
  readonly ready: boolean;
  /** A phrase, such as "it is not observed yet". */
  readonly why: string;
  /** The step waits for a Ready condition, and the object has none at all. */
  readonly lacksCondition?: true;
}

export interface Definition {
  readonly name: string;
  readonly range?: SourceRange;
}

export interface ResourceDefinition extends Definition {
  /** The loops that made it, each with its collection as `text`. The outermost comes first. */
  readonly loops?: readonly Awaited[];
}

export interface RequirementDefinition extends Definition {
  /** Where the selector's fields are written, such as `["matchLabels", "tier"]`, and what each is made from. */
  readonly fields?: readonly { readonly path: Path; readonly range?: SourceRange; readonly reads: readonly Read[] }[];
}

/** A field of a selector that is spelt as another kind of requirement spells it, and so is dropped. */
export interface MisspeltSelector {
  readonly key: string;
  /** The kind of requirement that it is written in. */
  readonly kind: string;
  readonly part: "name" | "namespace";
  readonly written: string;
  readonly expected: string;
  readonly range: SourceRange;
}

export interface RequirementRead extends Definition {
  /** The request field that the code looks in; `either` when it falls back from one to the other. */
  readonly field: "resources" | "extraResources" | "either";
  /** Why the function chose not to ask for it, when it knows. */
  readonly why?: string;
  /** It was not asked for by design: a condition is false, or an optional label is missing. */
  readonly optional?: true;
  /** The code has a requirement of this name, even if this call did not get as far as asking. */
  readonly declared?: true;
  /** The code looks for it in the context, where another step would have put it. */
  readonly inContext?: true;
}

export interface Withheld {
  /** `deferred`: a value is not there yet. `guard`: a condition is false. `sequence` and `patch`: held back by a rule. */
  readonly cause: "deferred" | "guard" | "sequence" | "patch";
  /** The kind of block: `resource`, `group`, `composite-status` and so on. */
  readonly block: string;
  /** Empty for a block that has no name. */
  readonly name: string;
  /** Set when `name` is the code that would have computed the name. `kind` is there if it is written out. */
  readonly computed?: { readonly kind?: string };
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
  /** The values that it is made from. Of a condition, only those of the parts that do not hold. */
  readonly reads?: readonly Read[];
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

export type PatchEnd =
  | "observed XR"
  | "desired XR"
  | "observed resource"
  | "desired resource"
  | "environment"
  | "connection Secret reference";

export interface PatchNote {
  /** The resource's name. Absent for an environment patch. */
  readonly resource?: string;
  /** Counted after patch sets are inlined, as upstream's messages count. */
  readonly index: number;
  readonly type: string;
  readonly patchSet?: string;
  readonly range?: SourceRange;
  /** One source, or a Combine patch's several. No value: not found. */
  readonly from: readonly { readonly object: PatchEnd; readonly path: string; readonly value?: Json }[];
  /** The value after the combining, if any, and after each transform that ran. */
  readonly transforms: readonly { readonly label: string; readonly value: Json }[];
  readonly to: { readonly object: PatchEnd; readonly path: string };
  readonly required: boolean;
  readonly outcome: "applied" | "no-source" | "not-observed" | "failed";
  /** Why it was skipped or failed. */
  readonly why?: string;
}
