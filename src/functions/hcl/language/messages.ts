import type { Json, Path } from "../../../kube/json.ts";

/** As HCL prints one: `main.hcl:4,7-34`, or `main.hcl:19,10-29,4` over several lines. */
export type HclRange = string;

/** An expression that the binary holds. */
type Handle = readonly [file: number, index: number];

export interface Diagnostic {
  readonly summary: string;
  readonly detail: string;
  readonly subject?: HclRange;
  /** The text of the expression that failed. */
  readonly source?: string;
}

export interface Body {
  readonly attributes: readonly Attribute[];
  readonly blocks: readonly Block[];
  /** How the body breaks the grammar. They count only once the block is reached. */
  readonly violations?: readonly Diagnostic[];
}

export interface Parsed extends Body {
  readonly syntaxErrors?: readonly Diagnostic[];
}

export interface Block extends Body {
  readonly type: string;
  readonly label: string;
  readonly labelRange?: HclRange;
  readonly header: HclRange;
  readonly range: HclRange;
}

export interface Attribute {
  readonly name: string;
  readonly expression: Handle;
  readonly range: HclRange;
  readonly valueRange: HclRange;
  readonly references?: readonly Reference[];
  /** The calls of `invoke` and `timestamp`. */
  readonly calls?: readonly CallSite[];
  /** The value with no variables or functions, where the grammar asks for it. */
  readonly constant?: Outcome;
}

/** A variable, and the literal keys after it. */
interface Reference {
  readonly path: readonly [string, ...Path];
  readonly range: HclRange;
}

export interface CallSite {
  readonly name: string;
  readonly range: HclRange;
  readonly arguments: number;
  /** The first argument, if that is a constant string. */
  readonly first?: string;
  readonly firstRange?: HclRange;
}

export interface Outcome {
  /** Absent when it is unknown, or holds an infinity. */
  readonly value?: Json;
  readonly unknown?: true;
  /** cty's name: `string`, `object`, `map of string` and so on. */
  readonly type: string;
  /** What Go's `%s` makes of the type of a guard that is no bool. */
  readonly printedType?: string;
  readonly diagnostics?: readonly Diagnostic[];
  readonly missing?: readonly Missing[];
  /** Paths that start at `req` or `self`, if they were asked for. */
  readonly reads?: readonly Path[];
  /** What came of looking up each variable reference by itself. */
  readonly audit?: { readonly unknown?: readonly string[]; readonly diagnostics?: readonly Diagnostic[] };
}

/** One cause of an incomplete expression. */
export interface Missing {
  readonly text: string;
  readonly range: HclRange;
  /** Starts at `req`, `self` or the id of a stored object. */
  readonly path?: Path;
  /** Set when the cause is some other error than a missing value. */
  readonly problem?: string;
}

interface Binding {
  readonly name: string;
  readonly expression: Handle;
  readonly show?: boolean;
}

/** A text, the value at a path under `req`, or null. */
export interface SelfField {
  readonly name: string;
  readonly text?: string;
  readonly path?: readonly string[] | undefined;
}

/** All the work of one block: open a scope, and evaluate expressions in it. */
export interface Entry {
  readonly parent: number;
  readonly self?: readonly SelfField[] | undefined;
  readonly locals?: readonly Binding[];
  /** Must be true for what follows to be evaluated. */
  readonly guard?: Handle | undefined;
  readonly expressions?: readonly Handle[] | undefined;
  readonly audit?: boolean | undefined;
  /** Asks what each expression reads. */
  readonly trace?: boolean | undefined;
  /** Opens a scope with `each` for every element, and evaluates `name` in it. */
  readonly loop?: { readonly over: Handle; readonly name: Handle } | undefined;
}

export interface Entered {
  readonly scope: number;
  readonly locals?: readonly { readonly value?: Json; readonly diagnostics?: readonly Diagnostic[] }[];
  readonly guard?: Outcome;
  readonly outcomes?: readonly Outcome[];
  /** The operands of a false guard's `&&`. */
  readonly conjuncts?: readonly { readonly holds?: boolean; readonly reads: readonly Path[] }[];
  readonly loopReads?: readonly Path[];
  /** Set when the loop's collection cannot be iterated. */
  readonly over?: Outcome;
  readonly members?: readonly { readonly scope: number; readonly name: Outcome }[];
  readonly panic?: string;
}

export interface UserFunction {
  readonly name: string;
  readonly arguments: readonly { readonly name: string; readonly default?: Handle | undefined }[];
  readonly locals: readonly Binding[];
  readonly body: Handle;
}
