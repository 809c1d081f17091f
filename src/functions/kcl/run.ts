import { create } from "@bufbuild/protobuf";
import { memo } from "../../kube/memo.ts";
import type { Locator } from "../../kube/source.ts";
import type { Answer, RunFunction } from "../../protocol/function.ts";
import { RequirementsSchema, type RunFunctionRequest, type RunFunctionResponse } from "../../protocol/messages.ts";
import type { Notes } from "../../trace/notes.ts";
import type { StepEnvironment } from "../definition.ts";
import { setDesiredComposite, setDesiredResources } from "../sdk/desired.ts";
import { failed } from "../sdk/fault.ts";
import { decodeInput } from "../sdk/input.ts";
import { mergeDeep } from "../sdk/merge.ts";
import { crashed, fatal, startResponse } from "../sdk/response.ts";
import { withoutEmptyMetadata } from "./annotations.ts";
import type { Compiled } from "./compiled.ts";
import { type Draft, OutputFault, startDraft } from "./draft.ts";
import { inputSchema, type Spec, targetOf, validate } from "./input.ts";
import { sendConditions, sendEvents } from "./meta-kinds.ts";
import { CallNotes, type Code } from "./notes.ts";
import { ignoresArguments } from "./options.ts";
import type { Place } from "./outline/tree.ts";
import { paramsOf } from "./params.ts";
import { codeReader, rangeOf } from "./places.ts";
import { compileOrReplay } from "./recording.ts";
import { applyOutput } from "./targets.ts";

const BUILT_IN_PARAMS = ["oxr", "dxr", "ocds", "dcds", "ctx", "extraResources", "requiredResources"];

export function createFunction(environment: StepEnvironment): RunFunction<Notes> {
  const { input, scenario, embeddedFolder } = environment;
  const prepare = async (spec: Spec): Promise<{ compiled: Compiled; code: Code }> => {
    const compiled = await compileOrReplay(spec, environment);
    const located = memo((place: Place) => rangeOf(place, input));
    const locate: Code["locate"] = (place) => (place ? located(place) : input.locate(["spec", "source"]));
    return {
      compiled,
      code: { outline: compiled.outline, locate, textAt: codeReader(spec.source ?? "", scenario.files) },
    };
  };
  const prepared = new Map<string, ReturnType<typeof prepare>>();

  return async (request, moment) => {
    const response = startResponse(request);
    const decoded = decodeInput(inputSchema, request, input);
    if (decoded.error !== undefined) return fatal(response, decoded.error, decoded.notes);
    const { spec = {} } = decoded.input;
    try {
      validate(spec, embeddedFolder !== undefined);
    } catch (error) {
      return failed(response, error, input, {});
    }
    const key = JSON.stringify(spec);
    const preparing = prepared.get(key) ?? prepare(spec);
    prepared.set(key, preparing);
    const { compiled, code } = await preparing;

    const params = paramsOf(request, spec);
    const evaluation = await compiled.run(request, params, moment.seed);
    const { error, answeredBy, howToRun } = evaluation;
    const call = new CallNotes(code, params);
    const documents = evaluation.documents.map((object) => call.document(withoutEmptyMetadata(object)));
    const ignored = [...compiled.ignored, ...ignoredInput(spec, input)];
    if (answeredBy === "stale") {
      const message = `This step's output is recorded, and does not follow what has changed since. ${howToRun}`;
      ignored.push({ message, range: input.locate(["spec", "source"]) });
    }
    const notes: Notes = {
      ...(answeredBy && { answeredBy, howToRun }),
      saw: { language: "kcl", root: 'option("params")', value: params },
      ...call.general(evaluation),
      ignored,
    };
    if (error !== undefined) {
      const failure = { ...notes, errors: call.errors(evaluation) };
      return evaluation.crashed
        ? crashed(failure)
        : fatal(response, `failed to run kcl function pipelines: ${error}`, failure);
    }

    const draft = startDraft(request);
    let prefix = "cannot process xr and state with the pipeline output in *v1.RunFunctionResponse: ";
    try {
      applyOutput(draft, documents, spec, input);
      prefix = "";
      send(draft, request, response);
    } catch (cause) {
      if (!(cause instanceof OutputFault)) throw cause;
      return fatal(response, prefix + cause.message, {
        ...notes,
        errors: [{ message: cause.message, range: cause.range }],
      });
    }
    const withheld = call.withheld(draft.resources);
    return {
      response,
      notes: { ...notes, ...draft.notes, ignored: [...ignored, ...draft.notes.ignored], withheld },
    } satisfies Answer<Notes>;
  };
}

/** In upstream's order, which decides what a Fatal response still holds. */
function send(draft: Draft, request: RunFunctionRequest, response: RunFunctionResponse): void {
  const { extraResources, resources } = draft.selectors;
  if (extraResources.size + resources.size > 0) {
    response.requirements = {
      ...create(RequirementsSchema),
      extraResources: Object.fromEntries(extraResources),
      resources: Object.fromEntries(resources),
    };
  }
  sendConditions(draft, response);
  sendEvents(draft, response);
  if (Object.keys(draft.context).length > 0)
    response.context = mergeDeep(request.context ?? {}, draft.context, { override: true });
  setDesiredComposite(response, {
    resource: draft.composite,
    connectionDetails: Object.fromEntries(draft.connectionDetails),
  });
  setDesiredResources(response, draft.resources);
}

function ignoredInput(spec: Spec, input: Locator): NonNullable<Notes["ignored"]> {
  const { target, config, resources, params = {} } = spec;
  const checks: readonly (readonly [applies: unknown, path: readonly string[], message: string])[] = [
    [target && target !== targetOf(spec), ["target"], `The target "${target}" is unknown, so Default is used`],
    [
      config?.arguments?.length && ignoresArguments(spec),
      ["config", "arguments"],
      "config.arguments does not reach inline code unless config.vendor is set. Use params",
    ],
    [
      resources?.length && target !== "PatchResources",
      ["resources"],
      "resources is read only with the PatchResources target",
    ],
    ...BUILT_IN_PARAMS.map(
      (name) => [name in params, ["params", name], `params.${name} is replaced by the function's own ${name}`] as const,
    ),
  ];
  return checks
    .filter(([applies]) => applies)
    .map(([, path, message]) => ({ message, range: input.locate(["spec", ...path]) }));
}
