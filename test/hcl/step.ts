import { implementation } from "../../src/functions/hcl/index.ts";
import { locatorWithin } from "../../src/kube/source.ts";
import { readObjects } from "../../src/kube/yaml/read.ts";
import { requestFromJson, responseToJson } from "../../src/protocol/json.ts";
import { languages } from "../languages.ts";

export const MOMENT = { now: Date.UTC(2024, 0, 1, 0, 0, 30), seed: 1 };

/** A step whose `hcl` starts on line 3 of step.yaml, indented by four. So main.hcl's line 1 is line 4 there. */
export function stepOf(code, { observed = {}, extra = {}, spec = {}, ...rest } = {}) {
  const archive = code.startsWith("-- ") ? code : `-- main.hcl --\n${code}`;
  const [document] = readObjects("step.yaml", `input:\n  hcl: |\n${archive.replace(/^/gm, "    ")}\n`);
  const wrap = (record, change) => Object.fromEntries(Object.entries(record).map(([k, v]) => [k, change(v)]));
  const request = requestFromJson({
    input: document.object.input,
    observed: { composite: { resource: { spec } }, resources: wrap(observed, (resource) => ({ resource })) },
    extraResources: wrap(extra, (items) => ({ items: items.map((resource) => ({ resource })) })),
    ...rest,
  });
  return { request, environment: { languages, input: locatorWithin(document, ["input"]) } };
}

/** One call. `error` is what follows gRPC's prefix. */
export async function call(code, state) {
  const { request, environment } = stepOf(code, state);
  const { response, error, notes } = await implementation.create(environment)(request, MOMENT);
  return {
    response: response && JSON.parse(JSON.stringify(responseToJson(response))),
    error: error?.replace("rpc error: code = Unknown desc = ", ""),
    notes,
  };
}

export function member(base, index, rest = {}) {
  const annotations = {
    "hcl.fn.crossplane.io/collection-base-name": base,
    "hcl.fn.crossplane.io/collection-index": `s00000${index}`,
  };
  return { metadata: { annotations }, ...rest };
}
