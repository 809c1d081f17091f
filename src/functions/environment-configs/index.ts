import type { Locator } from "../../kube/source.ts";
import type { Answer } from "../../protocol/function.ts";
import type { RunFunctionRequest } from "../../protocol/messages.ts";
import type { Notes } from "../../trace/notes.ts";
import type { Implementation } from "../definition.ts";
import { ENVIRONMENT_KEY, setContextKey } from "../sdk/context.ts";
import { incomingEnvironment, typedEnvironment } from "../sdk/environment.ts";
import { dereference, failed, within } from "../sdk/fault.ts";
import { decodeInput } from "../sdk/input.ts";
import { buildRequirements, hasDeliveries } from "../sdk/lookups/requirements.ts";
import { fatal, startResponse } from "../sdk/response.ts";
import { mergeLayers, selectedData } from "./configs.ts";
import { inputSchema } from "./input.ts";

const ENVIRONMENT_CONFIG = { apiVersion: "apiextensions.crossplane.io/v1beta1", kind: "EnvironmentConfig" };

export const implementation: Implementation = {
  inputSchema,
  create: (environment) => async (request) => run(request, environment.input),
};

function run(request: RunFunctionRequest, input: Locator): Answer<Notes> {
  const response = startResponse(request);
  const decoded = decodeInput(inputSchema, request, input);
  if (decoded.error !== undefined) return fatal(response, decoded.error, decoded.notes);
  const { environmentConfigs, defaultData, policy } = decoded.input.spec ?? {};
  const unusedDefaults = (): Notes => {
    const message = "defaultData is not written, because no EnvironmentConfig is requested";
    return defaultData ? { ignored: [{ message, range: input.locate(["spec", "defaultData"]) }] } : {};
  };
  if (environmentConfigs === undefined) return { response, notes: unusedDefaults() };

  const lookups = environmentConfigs.map((source, index) => ({
    key: `environment-config-${index}`,
    path: ["spec", "environmentConfigs", index],
    source,
    target: ENVIRONMENT_CONFIG,
  }));
  let notes: Notes = {};
  try {
    const built = within("cannot build requirements", [], () =>
      buildRequirements(lookups, request, input, (matcher, field) => dereference(matcher[field], [field])),
    );
    response.requirements = built.requirements;
    notes = built.notes;
    if (!hasDeliveries(request)) {
      return { response, notes: notes.requirements?.length ? notes : { ...notes, ...unusedDefaults() } };
    }
    // Merging is not associative when a scalar comes between two maps, so the grouping is upstream's.
    const configs = mergeLayers(selectedData(lookups, request, policy?.resolution === "Optional"));
    const merged = mergeLayers([defaultData ?? {}, mergeLayers([incomingEnvironment(request), configs])]);
    setContextKey(response, ENVIRONMENT_KEY, typedEnvironment(merged));
    return { response, notes };
  } catch (error) {
    return failed(response, error, input, notes);
  }
}
