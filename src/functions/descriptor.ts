import type { JsonObject, Path } from "../kube/json.ts";
import type { Language } from "../languages/evaluator.ts";
import type { CodeLanguage } from "../trace/notes.ts";
import type { Highlighting } from "./highlighting.ts";

/** What is known of a built-in function without loading its code. Each folder's `descriptor.ts` exports one. */
export interface FunctionDescriptor {
  /** The last path segment of its package. */
  readonly name: string;
  /** The folder of `src/functions` whose `index.ts` exports its `implementation`. */
  readonly folder: string;
  /** At the release nearest to the modelled commit. */
  readonly package: string;
  /** The API groups that its input is written with. */
  readonly inputGroups: readonly string[];
  readonly inputKind: string;
  readonly language?: LanguageDescriptor;
  readonly code?: CodeLocations;
  /** Whether its `implementation` has `declaredXrd`. */
  readonly declaresXrd?: true;
  /** The request fields in which it looks for the objects that it asked for. */
  readonly readsLookupsFrom?: readonly ("resources" | "extraResources")[];
  /** Its job in a pipeline, for findings about the order of steps. */
  readonly role?: "judges readiness" | "loads the environment";
  /** The command, other than Crossplane, that its `implementation` models as `ownRender`. */
  readonly ownCommand?: string;
  /** Matches the test cases that its `implementation` has `runCase` for, with the groups `folder` and `name`. */
  readonly caseFiles?: RegExp;
  /** With this, its module or files run without a Composition: the step's input, but for the code. */
  readonly impliedInput?: JsonObject;
  readonly advice?: Advice;
  /** Types of the conditions that it reports as True whenever nothing is wrong. */
  readonly routineConditions?: readonly string[];
}

/** What findings tell this function's users to do, where the general advice does not fit. */
export interface Advice {
  /** Follows "so", for a resource that never reports readiness. */
  readonly markReady?: string;
  /** Follows "Retrying cannot help:", for code that fails without its lookup. */
  readonly guardLookup?: string;
  /** A sentence, for a resource that has no name. */
  readonly nameResource?: string;
  /** A sentence, for a function whose selectors cannot have a namespace. */
  readonly noNamespace?: string;
  /** A sentence, for a Crossplane that ignores `requirements.resources`. */
  readonly unservedLookup?: string;
  /** A sentence on what `crossplane render` needs, for a step whose code is not in its input. */
  readonly realRender?: string;
}

/** Where a step's code lives. Paths start inside the step's `input`. */
export interface CodeLocations {
  /** Fields that hold code: a string, or a list of strings. */
  readonly inline?: readonly Path[];
  /** The inline code is a txtar archive of files. */
  readonly archived?: true;
  /** Matches what such a field holds when it says where the code is, in place of the code. */
  readonly notInline?: RegExp;
  /** A field that names a file or folder of the function's image. */
  readonly directory?: Path;
  /** A field that names modules which the code imports. */
  readonly dependencies?: Path;
  /** A field that names a module in a registry. */
  readonly module?: Path;
  /** A Crossplane project builds this function from a `functions/NAME/` folder that has files in its language. */
  readonly embedded?: true;
}

export interface LanguageDescriptor {
  readonly id: CodeLanguage;
  /** As it stands within a sentence, such as "HCL" or "Go template". */
  readonly name: string;
  /** With their dots. The first is the usual one. */
  readonly extensions: readonly string[];
  /** The binary that runs it. */
  readonly binary?: Language;
  readonly comments: { readonly lineComment?: string; readonly blockComment?: [open: string, close: string] };
  readonly highlighting: Highlighting;
  /** Whether its function's `implementation` has `format`. */
  readonly formats?: true;
  /** Matches the keys that may follow a dot. */
  readonly plainKey: RegExp;
  /** How code spells a path below `root`, if not as `root.key["other key"][0]`. */
  spellPath?(root: string, path: Path): string;
  /** A string or number as a literal, if not as in JSON. */
  literal?(value: string | number): string;
  /** The files that pasted text stands for, if it is code in this language. */
  pasted?(text: string): [path: string, text: string][] | undefined;
  /** The expression box's placeholder. */
  readonly exampleExpression: string;
}
