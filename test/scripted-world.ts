import { type Json, type JsonObject, objectAt, stringAt } from "../src/kube/json.ts";
import { API_SERVER_BINARIES } from "../src/languages/evaluator.ts";
import type { Moment } from "../src/protocol/function.ts";
import { requestToJson, responseFromJson } from "../src/protocol/json.ts";
import type { RunFunctionRequestJson, RunFunctionResponseJson } from "../src/protocol/messages.ts";
import { loadScenario } from "../src/scenario/load.ts";
import type { Scenario } from "../src/scenario/scenario.ts";
import type { Reconcile, Surroundings } from "../src/trace/trace.ts";
import { runClusterWorld } from "../src/worlds/cluster/index.ts";
import { runRenderWorld } from "../src/worlds/render/index.ts";
import { languages } from "./languages.ts";

/** A composition function written in place. The response gets a TTL of 60 s unless it has a `meta`. */
export type Script = (
  request: RunFunctionRequestJson,
  call: Moment & { readonly step: string; readonly xr: JsonObject; readonly spec: JsonObject },
) => RunFunctionResponseJson;

export const APP = { apiVersion: "example.org/v1", kind: "App" };

export function app(name = "demo", spec: JsonObject = {}): JsonObject {
  return { ...APP, metadata: { namespace: "shop", name }, spec };
}

export function composition(type: JsonObject = APP, steps: JsonObject[] = [{ step: "compose" }]): JsonObject {
  const pipeline = steps.map((step) => ({ functionRef: { name: "scripted" }, ...step }));
  return {
    apiVersion: "apiextensions.crossplane.io/v1",
    kind: "Composition",
    metadata: { name: String(type.kind).toLowerCase() },
    spec: { compositeTypeRef: type, mode: "Pipeline", pipeline },
  };
}

export function configMap(name: string, data: JsonObject = {}, metadata: JsonObject = {}): JsonObject {
  return { apiVersion: "v1", kind: "ConfigMap", metadata: { namespace: "shop", name, ...metadata }, data };
}

/** Each key is a file's name less `.yaml`. There is one App and one Composition unless those files are given. */
export function scenarioOf(documents: Record<string, Json>): Scenario {
  const files = Object.entries({ xr: app(), composition: composition(), ...documents }).map(
    ([name, content]): [string, string] => [
      `${name}.yaml`,
      [content]
        .flat()
        .map((document) => `---\n${JSON.stringify(document, null, name === "scenario" ? 1 : 0)}\n`)
        .join(""),
    ],
  );
  const loaded = loadScenario(new Map(files));
  if ("problem" in loaded) throw new Error(loaded.problem.message);
  return loaded.scenario;
}

export async function playScripted(
  scenario: Scenario,
  script: Script,
): Promise<Surroundings & { reconciles: Reconcile[] }> {
  const reconciles: Reconcile[] = [];
  const world = scenario.settings.world === "render" ? runRenderWorld : runClusterWorld;
  await Promise.all(API_SERVER_BINARIES.map((binary) => languages.load(binary)));
  const surroundings = await world(scenario, {
    apiServerBinary: languages.loaded,
    functionFor: (_, step) => ({
      async run(request, moment) {
        const xr = request.observed?.composite?.resource ?? {};
        const call = { ...moment, step: stringAt(step, "step") ?? "", xr, spec: objectAt(xr, "spec") ?? {} };
        return { response: responseFromJson({ meta: { ttl: "60s" }, ...script(requestToJson(request), call) }) };
      },
    }),
    onReconcile: (reconcile) => void reconciles.push(reconcile),
  });
  return { ...surroundings, reconciles };
}

export const play = (documents: Record<string, Json>, script: Script) => playScripted(scenarioOf(documents), script);

/** A response that desires these objects, all ready. */
export function desiring(objects: Record<string, JsonObject>, status?: JsonObject): RunFunctionResponseJson {
  const resources = Object.entries(objects).map(([key, resource]) => [key, { resource, ready: "READY_TRUE" }]);
  return {
    desired: { resources: Object.fromEntries(resources), ...(status && { composite: { resource: { status } } }) },
  };
}

/** A response that requires the ConfigMap `shop/settings` under the key `settings`. */
export const REQUIRING: RunFunctionResponseJson = {
  requirements: {
    resources: { settings: { apiVersion: "v1", kind: "ConfigMap", namespace: "shop", matchName: "settings" } },
  },
};
