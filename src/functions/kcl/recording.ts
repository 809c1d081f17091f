import { isObject, type Json, type JsonObject, mapValues, without } from "../../kube/json.ts";
import { type Files, InputError } from "../../kube/source.ts";
import { cleanText } from "../../kube/text.ts";
import { EngineUnavailable } from "../../languages/native.ts";
import { KCL_RECORDING } from "../../scenario/recorded.ts";
import type { StepEnvironment } from "../definition.ts";
import { marshalJson } from "../sdk/go-value.ts";
import { type Compiled, compile } from "./compiled.ts";
import { digest, IN_SCENARIO } from "./engine.ts";
import type { Spec } from "./input.ts";
import { NO_OUTLINE, type Outline } from "./outline/outline.ts";
import { type RecordedCall, recordingSchema } from "./recording-format.ts";

function codeDigest(spec: Spec, names: readonly string[], files: Files): string {
  return digest(
    JSON.stringify([spec, names.map((name) => cleanText(files.get(name.slice(IN_SCENARIO.length)) ?? ""))]),
  );
}

/** A link's copy of the recording has placeholders for these, and so has all that is made from it. */
function withoutSecrets(value: Json): Json {
  if (Array.isArray(value)) return value.map(withoutSecrets);
  if (!isObject(value)) return value;
  return mapValues(value.kind === "Secret" ? without(without(value, "data"), "stringData") : value, withoutSecrets);
}

function paramsDigest(params: JsonObject, { impure }: Outline, seed: number): string {
  return digest(marshalJson([withoutSecrets(params), impure.length > 0 ? seed : 0]));
}

/** The engine runs the code wherever it can and may. Elsewhere a recording stands in. */
export async function compileOrReplay(spec: Spec, environment: StepEnvironment): Promise<Compiled> {
  const { languages, kclRecorder, scenario, input } = environment;
  const orInputError = (error: unknown): never => {
    throw error instanceof EngineUnavailable ? new InputError(error.message, input.locate(["spec", "source"])) : error;
  };
  let compiled: Compiled;
  try {
    compiled = await compile(spec, environment, await languages.load("kcl"));
  } catch (error) {
    return (error instanceof EngineUnavailable && replay(spec, environment, error.message)) || orInputError(error);
  }
  const { outline } = compiled;
  const files = compiled.files.filter((name) => name.startsWith(IN_SCENARIO));
  const step = kclRecorder && {
    step: environment.step ?? "",
    files,
    code: codeDigest(spec, files, scenario.files),
    outline,
  };
  return {
    ...compiled,
    async run(request, params, seed) {
      const evaluation = await compiled.run(request, params, seed).catch(orInputError);
      if (step) kclRecorder.add(step, paramsDigest(params, outline, seed), evaluation);
      return evaluation;
    },
  };
}

function readRecording(text: string): ReturnType<typeof recordingSchema.parse> {
  try {
    return recordingSchema.parse(JSON.parse(text), { jitless: true });
  } catch {
    throw new InputError("this is not a recording of KCL calls that this release can read: delete it", {
      file: KCL_RECORDING,
      line: 1,
    });
  }
}

function replay(spec: Spec, { scenario: { files }, step }: StepEnvironment, howToRun: string): Compiled | undefined {
  const text = files.get(KCL_RECORDING);
  const recording = text === undefined ? undefined : readRecording(text);
  const recorded = recording?.steps.find((each) => each.step === step);
  const [firstCall] = recorded?.calls ?? [];
  if (!recording || !recorded || !firstCall) return undefined;
  const sameCode = codeDigest(spec, recorded.files, files) === recorded.code;
  const byParams = new Map(recorded.calls.map((call) => [call.params, call]));
  const standIns = new Map<string, RecordedCall>();
  return {
    // After an edit, its lines would be the wrong ones.
    outline: sameCode ? recorded.outline : NO_OUTLINE,
    files: recorded.files,
    ignored: [],
    async run(_, params, seed) {
      const key = paramsDigest(params, recorded.outline, seed);
      const exact = byParams.get(key);
      const call = exact ?? standIns.get(key) ?? recorded.calls[standIns.size] ?? recorded.calls.at(-1) ?? firstCall;
      standIns.set(key, call);
      const documents = call.documents.map((place) => recording.documents[place]).filter(isObject);
      return { ...call, documents, answeredBy: exact && sameCode ? "recorded" : "stale", howToRun };
    },
  };
}
