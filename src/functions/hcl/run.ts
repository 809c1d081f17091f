import type { Locator } from "../../kube/source.ts";
import type { Answer } from "../../protocol/function.ts";
import type { RunFunctionRequest, RunFunctionResponse } from "../../protocol/messages.ts";
import { parseTxtar, type Txtar } from "../../scenario/txtar.ts";
import type { Notes } from "../../trace/notes.ts";
import { crashed } from "../sdk/response.ts";
import { runModule } from "./blocks/group.ts";
import { type Evaluation, startEvaluation, warn } from "./evaluation.ts";
import { Failure, failOn, printDiagnostics } from "./failure.ts";
import type { HclBinary } from "./language/binary.ts";
import { type Module, parseModule } from "./module.ts";
import { errorNotes } from "./notes/errors.ts";
import { clockReads, evaluationNotes } from "./notes/evaluation-notes.ts";
import { lostStatus, unreadCode } from "./notes/ignored.ts";
import { SourceMap } from "./notes/source-map.ts";
import { respond } from "./response.ts";
import { declareFunctions } from "./user-functions.ts";
import { variablesOf } from "./variables.ts";

/** A step's `hcl`, and where it is in the user's file. */
export interface Source {
  readonly text: string;
  readonly archive: Txtar;
  readonly input: Locator;
  readonly map: SourceMap;
}

export function sourceOf(text: string, input: Locator): Source {
  const archive = parseTxtar(text);
  return { text, archive, input, map: new SourceMap(input, archive.sections) };
}

/** Upstream returns every failure as an error of the call, not as a Fatal result. */
export function failedCall(message: string, notes: Notes): Answer<Notes> {
  return { error: `rpc error: code = Unknown desc = ${message}`, notes };
}

export function begin(binary: HclBinary, request: RunFunctionRequest): Evaluation {
  const variables = variablesOf(request, (object) => binary.store(object));
  binary.begin({ req: variables.stored });
  return startEvaluation(binary, variables);
}

export function link(evaluation: Evaluation, { files, top }: Module): void {
  const { functions, faults } = declareFunctions(top);
  const warnings = evaluation.binary.link([...files, evaluation.defaultName], functions);
  // Upstream tries the locals out twice, and keeps their warnings only to count them in a failure.
  if (faults.length > 0) warn(evaluation, [...warnings, ...warnings]);
  failOn(faults);
}

export function run(binary: HclBinary, source: Source, request: RunFunctionRequest): Answer<Notes> {
  const { archive, input, map } = source;
  const evaluation = begin(binary, request);
  let module: Module | undefined;
  let result: RunFunctionResponse | Failure;
  try {
    checkArchive(source);
    module = parseModule(binary, archive.sections);
    link(evaluation, module);
    runModule(evaluation, module.top);
    result = respond(request, evaluation);
  } catch (cause) {
    if (!(cause instanceof Failure)) throw cause;
    result = cause;
  }
  const { clockRead } = binary.end();
  const notes: Notes = {
    ...evaluationNotes(evaluation, module?.top, map),
    ignored: [
      ...unreadCode(archive, input),
      ...(result instanceof Failure ? [] : lostStatus(request, result, evaluation, map)),
    ],
    ...(clockRead && module && { impure: clockReads(module.top, map) }),
  };
  if (!(result instanceof Failure)) return { response: result, notes };

  const explained = { ...notes, errors: errorNotes(result, evaluation.variables, map, input.locate(["hcl"])) };
  if (result.kind === "panic") return crashed(explained);
  if (result.kind === "input") return failedCall(result.message, explained);
  const cause = result.kind === "merge" ? result.message : printDiagnostics([...result.faults, ...evaluation.warnings]);
  return failedCall(`evaluate hcl: ${cause}`, explained);
}

function checkArchive({ text, archive }: Source): void {
  if (text === "") throw new Failure([{ summary: "input HCL was not specified", detail: "" }], "input");
  if (archive.sections.length > 0) return;
  const summary = "no HCL input files found, are you using the txtar format?";
  const explanation = 'The hcl input must be a txtar archive: start it with a line such as "-- main.hcl --"';
  throw new Failure([{ summary, detail: "", explanation }], "input");
}
