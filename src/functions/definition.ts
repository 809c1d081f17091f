import type { ZodType } from "zod";
import type { Json, JsonObject } from "../kube/json.ts";
import type { Files, Locator } from "../kube/source.ts";
import type { Languages } from "../languages/evaluator.ts";
import type { Moment, RunFunction } from "../protocol/function.ts";
import type { RunFunctionRequest, RunFunctionRequestJson } from "../protocol/messages.ts";
import type { Scenario } from "../scenario/scenario.ts";
import type { Notes } from "../trace/notes.ts";
import type { KclRecorder } from "./kcl/recorder.ts";
import type { CaseFile, CaseMode, CaseResult } from "./test-cases.ts";

/** What a function has in place of its container image. */
export interface StepEnvironment {
  readonly scenario: Pick<Scenario, "files" | "cueModules" | "settings" | "xrs" | "required">;
  readonly languages: Languages;
  /** The Composition's name and the step's, with a slash between them. */
  readonly step?: string;
  /** Finds parts of the step's `input` in the user's file. Paths start inside `input`. */
  readonly input: Locator;
  /** The arguments that the Function's DeploymentRuntimeConfig gives its container. */
  readonly flags?: readonly string[];
  readonly kclRecorder?: KclRecorder;
  /** For a function embedded in a Crossplane project: the folder of its sources. */
  readonly embeddedFolder?: string;
}

/** The answer of the expression box. `text` is for what JSON cannot spell, such as a template's output. */
export type Evaluated = { readonly value: Json } | { readonly text: string } | { readonly error: string };

export type OwnRender = { readonly printed: JsonObject } | { readonly error: string };

/** A built-in function's code. Each folder's `index.ts` exports one as `implementation`, and is loaded on first use. */
export interface Implementation {
  /** The step's input, with a description on each field. The editor's completion and hover come from it. */
  readonly inputSchema: ZodType;
  /** Called once per step and run. Work worth keeping between runs is cached by content. */
  create(environment: StepEnvironment): RunFunction<Notes>;
  /** Evaluates an expression of the function's language, in the scope that the user's code has for this request. */
  evaluate?(
    expression: string,
    environment: StepEnvironment,
    request: RunFunctionRequest,
    moment: Moment,
  ): Promise<Evaluated>;
  /** The source text as the language's own formatter prints it, or undefined if it does not parse. */
  format?(text: string, languages: Languages): Promise<string | undefined>;
  /** What the function's own command, which is not Crossplane, prints for the inputs of this request. */
  ownRender?(environment: StepEnvironment, request: RunFunctionRequestJson): Promise<OwnRender>;
  /** Runs one of the descriptor's `caseFiles`, for `fixpoint test`. */
  runCase?(files: Files, file: CaseFile, languages: Languages, mode: CaseMode): Promise<CaseResult>;
  /** The XRD that the step's code declares, if it declares one. */
  declaredXrd?(input: JsonObject, environment: StepEnvironment): Promise<JsonObject | undefined>;
}
