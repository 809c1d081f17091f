import type { JsonObject } from "../kube/json.ts";
import type { Files } from "../kube/source.ts";
import type { RunFunctionRequestJson } from "../protocol/messages.ts";
import type { CodeLanguage } from "../trace/notes.ts";

interface RunsCode {
  /** Why KCL may not run, if it may not. */
  readonly kclWithheld: string | undefined;
}

export interface EvaluateRequest extends RunsCode {
  readonly type: "evaluate";
  readonly expression: string;
  readonly files: Files;
  readonly composition?: string;
  readonly step: string;
  readonly request: RunFunctionRequestJson;
  /** Seconds on the simulated clock. */
  readonly at: number;
}

export interface FormatRequest extends RunsCode {
  readonly type: "format";
  readonly language: CodeLanguage;
  readonly text: string;
}

/** Answered with the JSON Schemas `settings`, for scenario.yaml, and `objects`, for every other YAML file. */
export interface SchemasRequest {
  readonly type: "schemas";
  /** The API groups that the files mention. Only the functions that take one of them as input are loaded. */
  readonly groups: readonly string[];
  readonly xrds: readonly JsonObject[];
}

export type AssistRequest = EvaluateRequest | FormatRequest | SchemasRequest;
