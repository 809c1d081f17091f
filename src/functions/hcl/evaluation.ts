import type { Json, JsonObject, Path } from "../../kube/json.ts";
import type { Ready, ResourceSelector } from "../../protocol/messages.ts";
import type { HclBinary, ParsedFile } from "./language/binary.ts";
import type { Attribute, Block, Diagnostic, Entered, HclRange, Outcome } from "./language/messages.ts";
import type { Variables } from "./variables.ts";

/** Everything that one call has made of the module so far. */
export interface Evaluation {
  readonly binary: HclBinary;
  readonly variables: Variables;
  /** What names a collection's members when it has no `name`. */
  readonly defaultName: ParsedFile;

  readonly resources: Map<string, Composed>;
  readonly requirements: Map<string, Requirement>;
  readonly statuses: Contribution[];
  /** The values are in base64's one canonical spelling. */
  readonly connections: Contribution[];
  readonly contexts: Contribution[];
  readonly discards: Discard[];
  /** Errors that upstream downgrades. Repeats are kept, because a failure's message counts them. */
  readonly warnings: Diagnostic[];

  /** The rest is for the notes alone. */
  readonly omissions: Omission[];
  /** The `for_each` of each `template` block. */
  readonly loops: Map<Block, Traced>;
  /** A template's locals have the values of its first member. */
  readonly locals: Map<Attribute, { readonly within: HclRange | undefined; readonly value: Json | undefined }>;
  /** Each attribute that was evaluated, with the parts of `req` that it names. */
  readonly reads: Map<Attribute, readonly { readonly path: Path; readonly range: HclRange }[]>;
}

export interface Requirement {
  readonly selector: ResourceSelector;
  readonly block: Block;
  readonly fields: readonly Traced[];
}

/** An attribute, and the paths that start at `req` or `self` which its value is made from. */
export interface Traced {
  readonly attribute: Attribute;
  readonly reads: readonly Path[];
}

export interface Composed {
  readonly resource: JsonObject;
  readonly block: Block;
  ready?: Ready;
}

export interface Contribution {
  readonly value: JsonObject;
  readonly range: HclRange;
}

/** What upstream reports of a block that it dropped. */
export interface Discard {
  readonly type: string;
  readonly name: string;
  readonly reason: "incomplete" | "bad-secret";
  readonly range: HclRange;
  readonly lines: readonly string[];
}

/** A block that is not in the response, and the attribute that kept it out. */
export interface Omission {
  readonly cause: "deferred" | "guard";
  readonly type: string;
  readonly name: string;
  readonly block: Block;
  readonly attribute: Attribute;
  readonly missing: Outcome["missing"];
  readonly conjuncts: Entered["conjuncts"];
  /** The composed resource that `self` is about. */
  readonly resource: string | undefined;
}

export function startEvaluation(binary: HclBinary, variables: Variables): Evaluation {
  return {
    binary,
    variables,
    // biome-ignore lint/suspicious/noTemplateCurlyInString: it is an HCL template
    defaultName: binary.parse("template", "default-name.hcl", "${self.basename}-${each.key}"),
    resources: new Map(),
    requirements: new Map(),
    statuses: [],
    connections: [],
    contexts: [],
    discards: [],
    warnings: [],
    omissions: [],
    loops: new Map(),
    locals: new Map(),
    reads: new Map(),
  };
}

export function warn(evaluation: Evaluation, diagnostics: readonly Diagnostic[] = []): void {
  for (const diagnostic of diagnostics) evaluation.warnings.push(diagnostic);
}
