import { LRUCache } from "lru-cache";
import { quote } from "../../kube/go-string.ts";
import { type Json, type JsonObject, mapValues } from "../../kube/json.ts";
import { memo } from "../../kube/memo.ts";
import { compareBytes, sortedEntries } from "../../kube/order.ts";
import type { BuiltModule, Failure, Requirement } from "./binary.ts";
import { type Inputs, payloadJson, payloadOf, withAdditions } from "./inputs.ts";
import type { Build } from "./modules.ts";
import { summarise } from "./summary.ts";

export type Readiness = "Ready" | "NotReady" | "Unspecified";

export interface Output {
  readonly resources: Record<string, { readonly object: JsonObject | null; readonly ready: Readiness }>;
  readonly requirements: Record<string, Requirement>;
  readonly status: JsonObject | null;
  /** The Go type of a number there that cannot be sent to Crossplane. */
  readonly unfit: { readonly resources: string | undefined; readonly status: string | undefined };
}

export interface RenderError {
  /** Upstream's wording. */
  readonly message: string;
  readonly failure?: Failure;
  /** The requirement at fault, where cuefn refused it rather than CUE. */
  readonly requirement?: string;
}

type Outcome =
  | { readonly output: Output; readonly error?: undefined }
  | { readonly output?: undefined; readonly error: RenderError };

export type Rendered = Outcome & {
  readonly seededEmpty: readonly string[];
  /** `out.input` with its defaults; or what was offered, if the module refused it. */
  readonly saw?: Json;
  /** What was filled in last. */
  readonly payload?: JsonObject;
};

/** Reconciles repeat their inputs, and an edit of a required object leaves the first pass as it was. */
const renders = new LRUCache<string, Rendered>({
  max: 128,
  maxSize: 4 * 1024 * 1024,
  sizeCalculation: (_, key) => key.length,
});

export function render(build: Build, ref: string, inputs: Inputs): Rendered {
  const { module, failure } = build;
  if (failure) return { error: errorOf(`cannot ${failure.stage} module ${quote(ref)}`, failure), seededEmpty: [] };
  const { observes, error } = declaredInput(module);
  if (error) return { error, seededEmpty: [] };
  const json = payloadJson(payloadOf(inputs, observes));
  const key = `${module.id} ${json}`;
  const rendered = renders.get(key) ?? evaluate(module, inputs, observes, json);
  renders.set(key, rendered);
  return rendered;
}

/** A module opts in to observed resources by declaring them as a regular field. */
export const declaredInput = memo(
  (module: BuiltModule): { readonly observes: boolean; readonly error?: RenderError } => {
    const { regular, failure } = module.inspect("out.input");
    if (!failure) return { observes: regular.includes("observedResources") };
    if (!module.inspect("out").exists) {
      const cure = "nest the transform (input, resources, status) under a top-level `out` field";
      return { observes: false, error: { message: `module has no \`out\` field: ${cure}` } };
    }
    const prefix =
      failure.stage === "lookup" ? "module has no usable `out.input` field" : "cannot inspect `out.input` fields";
    return { observes: false, error: errorOf(prefix, failure) };
  },
);

/** Requirements are read before the seed and never again, so they cannot see it. Everything else does. */
function evaluate(module: BuiltModule, inputs: Inputs, observes: boolean, json: string): Rendered {
  let payload = payloadOf(inputs, observes);
  const refused = fill(module, json);
  if (refused) return { error: refused, seededEmpty: [], saw: payload, payload };

  const { requirements = {}, error } = readRequirements(module);
  const seededEmpty = Object.keys(requirements).filter((key) => !Object.hasOwn(inputs.required, key));
  if (seededEmpty.length > 0) {
    payload = payloadOf(seeded(inputs, seededEmpty.sort(compareBytes)), observes);
    const refusedSeed = fill(module, payloadJson(payload));
    if (refusedSeed) return { error: refusedSeed, seededEmpty, saw: payload, payload };
  }

  const saw = withAdditions(payload, module.additions("out.input"));
  return { ...(error ? { error } : readOutput(module, requirements)), seededEmpty, saw, payload };
}

function seeded(inputs: Inputs, keys: readonly string[]): Inputs {
  return { ...inputs, required: { ...inputs.required, ...Object.fromEntries(keys.map((key) => [key, []])) } };
}

function fill(module: BuiltModule, json: string): RenderError | undefined {
  const failure = module.fillInput(json);
  if (!failure) return undefined;
  return errorOf(failure.stage === "compile" ? "cannot compile inputs" : "inputs do not satisfy module #Spec", failure);
}

function readRequirements(module: BuiltModule): { requirements?: Output["requirements"]; error?: RenderError } {
  const { value, failure } = module.read("out.requirements", "requirements", { optional: true });
  if (failure) return { error: readError("requirements", failure) };
  for (const [name, { matchName, matchLabels }] of sortedEntries(value ?? {})) {
    if ((matchName === undefined) !== (matchLabels === undefined)) continue;
    const message = `requirement ${quote(name)} must set exactly one of matchName or matchLabels`;
    return { error: { message, requirement: name } };
  }
  return { requirements: value ?? {} };
}

function readOutput(module: BuiltModule, requirements: Output["requirements"]): Outcome {
  const resources = module.read("out.resources", "resources");
  if (resources.failure) return { error: readError("resources", resources.failure) };
  const status = module.read("out.status", "object", { optional: true });
  if (status.failure) return { error: readError("status", status.failure) };
  return {
    output: {
      resources: mapValues(resources.value ?? {}, ({ object, ready }) => ({
        object,
        ready: ready === "Ready" || ready === "NotReady" ? ready : "Unspecified",
      })),
      requirements,
      status: status.value,
      unfit: { resources: resources.unfit, status: status.unfit },
    },
  };
}

function readError(field: string, failure: Failure): RenderError {
  if (failure.stage === "lookup") return errorOf(`module has no usable \`out.${field}\` field`, failure);
  if (failure.stage === "validate") return errorOf(`\`${field}\` did not fully evaluate`, failure);
  return errorOf(`cannot decode \`${field}\``, failure);
}

function errorOf(prefix: string, failure: Failure): RenderError {
  return { message: `${prefix}: ${summarise(failure)}`, failure };
}
