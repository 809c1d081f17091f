import { parseDuration } from "../../kube/duration.ts";
import { quote } from "../../kube/go-string.ts";
import type { Path } from "../../kube/json.ts";
import type { Locator } from "../../kube/source.ts";
import type { Answer } from "../../protocol/function.ts";
import { Ready, type RunFunctionRequest, type RunFunctionResponse, Severity } from "../../protocol/messages.ts";
import type { Notes } from "../../trace/notes.ts";
import type { Implementation, StepEnvironment } from "../definition.ts";
import { setDesiredResources } from "../sdk/desired.ts";
import { decodeInput } from "../sdk/input.ts";
import { addResult, crashed, fatal, setTtl, startResponse } from "../sdk/response.ts";
import { evaluateCondition } from "./condition.ts";
import { type Input, inputSchema } from "./input.ts";
import { matchEntries } from "./patterns.ts";
import { BadEntry, Sequencing } from "./sequencing.ts";

export const implementation: Implementation = {
  inputSchema,
  create: (environment) => (request) => run(request, environment),
};

async function run(
  request: RunFunctionRequest,
  { input: locator, languages }: StepEnvironment,
): Promise<Answer<Notes>> {
  const response = startResponse(request);
  const blame = (message: string, path: Path): Notes => ({ errors: [{ message, range: locator.locate(path) }] });
  const decoded = decodeInput(inputSchema, request, locator);
  if (decoded.error !== undefined) return fatal(response, decoded.error, decoded.notes);
  const { input } = decoded;
  if (input.cacheTTL) {
    const ttl = parseDuration(input.cacheTTL);
    if (ttl.error !== undefined)
      return fatal(response, `cannot set cacheTTL: ${ttl.error}`, blame(ttl.error, ["cacheTTL"]));
    setTtl(response, ttl.nanoseconds);
  }

  const rules = input.rules ?? [];
  const names = new Set(Object.keys({ ...request.observed?.resources, ...request.desired?.resources }));
  const matches = await matchEntries(
    rules.flatMap((rule) => rule.sequence ?? []),
    names,
  );
  const sequencing = new Sequencing(request, matches, locator);
  for (const [index, { sequence = [], condition, createOnly, deleteOnly }] of rules.entries()) {
    const label = `sequence [${sequence.join(" ")}]`;
    if (createOnly && deleteOnly) {
      const message = `rule for ${label} cannot have both deleteOnly and createOnly set to true`;
      return fatal(response, message, blame(message, ["rules", index]));
    }
    const applies = condition ? await evaluateCondition(condition, request, languages) : true;
    const written = `condition ${quote(condition ?? "")}`;
    if (typeof applies === "string") {
      return fatal(
        response,
        `cannot evaluate ${written} for ${label}: ${applies}`,
        blame(applies, ["rules", index, "condition"]),
      );
    }
    if (!applies) addResult(response, Severity.NORMAL, `Skipping ${label}: ${written} evaluated to false`);

    const entries = sequence.map((text, at) => ({ text, path: ["rules", index, "sequence", at] }));
    const makesUsages = input.enableDeletionSequencing && !createOnly;
    try {
      if (makesUsages) sequencing.addUsages(entries, input);
      if (applies && !deleteOnly)
        for (const why of sequencing.delay(entries)) addResult(response, Severity.NORMAL, why);
    } catch (cause) {
      if (!(cause instanceof BadEntry)) throw cause;
      const notes = blame(cause.message, cause.path);
      // While making Usages, upstream also returns the error, and gRPC then drops the response.
      if (makesUsages) return { error: `rpc error: code = Unknown desc = ${cause.message}`, notes };
      return fatal(response, cause.message, notes);
    }
  }
  return finish(response, sequencing, input, locator);
}

function finish(
  response: RunFunctionResponse,
  { desired, usages, withheld }: Sequencing,
  input: Input,
  locator: Locator,
): Answer<Notes> {
  let composite = response.desired?.composite;
  if (input.resetCompositeReadiness && withheld.length > 0) {
    if (composite === undefined) {
      const message = "resetCompositeReadiness crashes the function when no earlier step has written the desired XR";
      return crashed({ errors: [{ message, range: locator.locate(["resetCompositeReadiness"]) }] });
    }
    composite = { ...composite, ready: Ready.FALSE };
  }
  if (response.desired) response.desired = { ...response.desired, composite, resources: {} };
  setDesiredResources(response, [...desired, ...usages]);
  const resources = [...usages.values()].map(({ name, range }) => ({ name, range }));
  const readiness = resources.map(({ name }) => ({ name, ready: true, why: "a Usage always counts as ready" }));
  return { response, notes: { withheld, resources, readiness } };
}
