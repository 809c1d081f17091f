import { quote } from "../../kube/go-string.ts";
import { type JsonObject, setOwn } from "../../kube/json.ts";
import type { Locator } from "../../kube/source.ts";
import type { Answer } from "../../protocol/function.ts";
import type { RunFunctionRequest } from "../../protocol/messages.ts";
import type { Notes } from "../../trace/notes.ts";
import type { Implementation } from "../definition.ts";
import { EXTRA_RESOURCES_KEY, setContextKey } from "../sdk/context.ts";
import { Fault, failed, within } from "../sdk/fault.ts";
import { decodeInput } from "../sdk/input.ts";
import {
  buildRequirements,
  delivered,
  hasDeliveries,
  type Lookup,
  NOT_FOR_SELECTORS,
  tooFew,
} from "../sdk/lookups/requirements.ts";
import type { LabelMatcher } from "../sdk/lookups/schema.ts";
import { sortAndCut } from "../sdk/lookups/sort.ts";
import { fatal, startResponse } from "../sdk/response.ts";
import { inputSchema } from "./input.ts";

const MISSING_FIELD = {
  value: "Value cannot be nil for type 'Value'",
  valueFromFieldPath: "ValueFromFieldPath cannot be nil for type 'FromCompositeFieldPath'",
};

export const implementation: Implementation = {
  inputSchema,
  create: (environment) => async (request) => run(request, environment.input),
};

function run(request: RunFunctionRequest, input: Locator): Answer<Notes> {
  const response = startResponse(request);
  const decoded = decodeInput(inputSchema, request, input);
  if (decoded.error !== undefined) return fatal(response, decoded.error, decoded.notes);
  const { extraResources = [], context, policy } = decoded.input.spec ?? {};

  const lookups = extraResources.map((source, index) => ({
    key: source.into ?? "",
    path: ["spec", "extraResources", index],
    source,
    target: { apiVersion: source.apiVersion, kind: source.kind, namespace: source.namespace },
  }));
  let notes: Notes = {};
  try {
    const built = within("could not build extra resource requirements", [], () =>
      buildRequirements(lookups, request, input, matcherField),
    );
    response.requirements = built.requirements;
    notes = built.notes;
    if (!hasDeliveries(request)) return { response, notes };
    const output: JsonObject = {};
    for (const lookup of lookups) {
      const objects = within("verifying and sorting extra resources", lookup.path, () =>
        verified(lookup, delivered(request, lookup.key), policy?.resolution === "Optional"),
      );
      if (objects) setOwn(output, lookup.key, objects);
    }
    setContextKey(response, context?.key ?? EXTRA_RESOURCES_KEY, output);
    return { response, notes };
  } catch (error) {
    return failed(response, error, input, notes);
  }
}

function matcherField(matcher: LabelMatcher, field: keyof typeof MISSING_FIELD): string {
  const value = matcher[field];
  if (value === undefined) throw new Fault(MISSING_FIELD[field]);
  return value;
}

/** Undefined for an optional reference that found nothing, which is left out of the output. */
function verified(lookup: Lookup, found: JsonObject[] | undefined, optional: boolean): JsonObject[] | undefined {
  const { type, selector = {} } = lookup.source;
  const name = quote(lookup.key);
  if (found === undefined) throw new Fault(`cannot find expected extra resource ${name}`);
  if (type === "Selector") {
    const { minMatch = 0 } = selector;
    if (found.length >= minMatch) return sortAndCut(found, selector);
    const message = `expected at least ${minMatch} extra resources ${name}, got ${found.length}`;
    throw new Fault(message, ["selector", "minMatch"]).explained({
      ...tooFew(lookup.key, found),
      ...(optional && { advice: `${NOT_FOR_SELECTORS}, so lower minMatch` }),
    });
  }
  if (found.length === 1 || (type && type !== "Reference")) return found;
  if (found.length > 1) throw new Fault(`expected exactly one extra resource ${name}, got ${found.length}`, ["ref"]);
  if (optional) return undefined;
  throw new Fault(`Required extra resource ${name} not found`, ["ref", "name"]).explained(tooFew(lookup.key, found));
}
