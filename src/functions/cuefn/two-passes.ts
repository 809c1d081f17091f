import { quote } from "../../kube/go-string.ts";
import { identityOf } from "../../kube/identity.ts";
import { type JsonObject, jsonEqual, mapValues, stringAt } from "../../kube/json.ts";
import { compareBytes } from "../../kube/order.ts";
import type { Languages } from "../../languages/evaluator.ts";
import { isPanic, type Requirement } from "./binary.ts";
import type { Inputs } from "./inputs.ts";
import { type Build, buildModule } from "./modules.ts";
import { resolveReference } from "./reference.ts";
import { type Output, type Readiness, render } from "./render.ts";
import type { ModuleFiles } from "./sources.ts";

/** What `cuefn render` reads from its flags. */
export interface Fixtures {
  readonly xr: JsonObject;
  /** The merged data itself, not an EnvironmentConfig. */
  readonly environment?: JsonObject;
  /** The objects that requirements are matched against. */
  readonly objects?: readonly JsonObject[];
  /** By composition resource name. */
  readonly observed?: Record<string, JsonObject>;
}

interface Rejection {
  readonly error: string;
  /** Both passes rendered, but the second asked for something else. */
  readonly unstable: boolean;
}

/** `printed` is the document that the command prints as YAML. */
export type Verdict = { readonly printed: JsonObject } | Rejection;

const PRINTED: Record<Readiness, string> = { Ready: "True", NotReady: "False", Unspecified: "Unspecified" };

/** What `cuefn render` makes of a module, which is not always what Crossplane does. */
export async function cuefnRender(
  { scenario, languages }: { readonly scenario: ModuleFiles; readonly languages: Languages },
  ref: string,
  fixtures: Fixtures,
): Promise<Verdict> {
  const resolved = resolveReference(scenario, ref);
  if ("error" in resolved) return cannotRender(ref, resolved.error);
  try {
    const result = twoPasses(buildModule(await languages.load("cue"), scenario, resolved.folder), ref, fixtures);
    return "error" in result ? result : printed(result);
  } catch (cause) {
    if (isPanic(cause)) return cannotRender(ref, cause.message);
    throw cause;
  }
}

function printed({ resources, requirements, status }: Output): Verdict {
  return {
    printed: {
      resources: mapValues(resources, ({ object, ready }) => ({ object, ready: PRINTED[ready] })),
      ...(Object.keys(requirements).length > 0 && { requirements }),
      ...(status && Object.keys(status).length > 0 && { status }),
    },
  };
}

export function twoPasses(build: Build, ref: string, fixtures: Fixtures): Output | Rejection {
  const { xr, environment = {}, objects = [], observed = {} } = fixtures;
  const inputs: Inputs = { xr, environment, observed, required: {} };
  const first = render(build, ref, inputs);
  if (first.error) return cannotRender(ref, first.error.message);
  const { requirements } = first.output;
  if (objects.length === 0 || Object.keys(requirements).length === 0) return first.output;

  const required = mapValues(requirements, (requirement) => matching(objects, requirement));
  const second = render(build, ref, { ...inputs, required });
  if (second.error) return cannotRender(ref, second.error.message);
  if (jsonEqual(second.output.requirements, requirements)) return second.output;
  const rule = "out.requirements must be a pure function of stable inputs";
  return { error: `requirements did not stabilize for module ${quote(ref)}: ${rule}`, unstable: true };
}

function cannotRender(ref: string, cause: string): Rejection {
  return { error: `cannot render module ${quote(ref)}: ${cause}`, unstable: false };
}

/** Unlike Crossplane, a name without a namespace is looked for in every namespace. */
function matching(objects: readonly JsonObject[], wanted: Requirement): JsonObject[] {
  const labels = Object.entries(wanted.matchLabels ?? {});
  const found = objects.flatMap((object) => {
    const { apiVersion, kind, namespace, name } = identityOf(object);
    const matches =
      apiVersion === wanted.apiVersion &&
      kind === wanted.kind &&
      namespace === (wanted.namespace ?? namespace) &&
      name === (wanted.matchName ?? name) &&
      labels.every(([key, value]) => stringAt(object, "metadata", "labels", key) === value);
    return matches ? [{ object, key: `${namespace}/${name}` }] : [];
  });
  return found.sort((a, b) => compareBytes(a.key, b.key)).map(({ object }) => object);
}
