import { parseDuration } from "../../kube/duration.ts";
import { type JsonObject, own } from "../../kube/json.ts";
import { compareBytes } from "../../kube/order.ts";
import type { Answer } from "../../protocol/function.ts";
import { Ready, type RunFunctionRequest, Severity } from "../../protocol/messages.ts";
import type { Notes } from "../../trace/notes.ts";
import type { Implementation, StepEnvironment } from "../definition.ts";
import { desiredResources, setDesiredResources } from "../sdk/desired.ts";
import { applyTtlFlag } from "../sdk/flags.ts";
import { decodeInput } from "../sdk/input.ts";
import { addResult, crashed, fatal, setTtl, startResponse } from "../sdk/response.ts";
import { contextChecks, customCheck, customVerdict, GATE, gateIsOpen } from "./customizations.ts";
import { inputSchema } from "./input.ts";
import { builtInVerdict, type Verdict } from "./verdict.ts";

const CEL_FIELDS = ["celHealthCheckCustomization", "celHealthCheckCustomizationFrom"] as const;
const NOT_OBSERVED: Verdict = { ready: Ready.UNSPECIFIED, why: "it is not observed yet" };

export const implementation: Implementation = {
  inputSchema,
  create: (environment) => (request) => run(environment, request),
};

async function run(
  { input: locator, flags, languages }: StepEnvironment,
  request: RunFunctionRequest,
): Promise<Answer<Notes>> {
  const response = startResponse(request);
  applyTtlFlag(response, flags);
  const decoded = decodeInput(inputSchema, request, locator);
  if (decoded.error !== undefined) return fatal(response, decoded.error, decoded.notes);
  const { input } = decoded;
  if (input.ttl) {
    const ttl = parseDuration(input.ttl);
    if (ttl.error !== undefined) {
      const errors = [{ message: ttl.error, range: locator.locate(["ttl"]) }];
      return fatal(response, `cannot set ttl: ${ttl.error}`, { errors });
    }
    setTtl(response, ttl.nanoseconds);
  }

  const usesCel = gateIsOpen(flags);
  const fromContext = contextChecks(input.celHealthCheckCustomizationFrom, request.context);
  const ignored = CEL_FIELDS.filter((field) => !usesCel && input[field] !== undefined).map((field) => ({
    message: `${field} is ignored unless the Function's DeploymentRuntimeConfig passes --feature-gates=${GATE}=true.`,
    range: locator.locate([field]),
  }));
  if (usesCel && fromContext === undefined) {
    const range = locator.locate(["celHealthCheckCustomizationFrom"]);
    const message = `The context has no map at ${input.celHealthCheckCustomizationFrom}`;
    // Upstream then copies the inline expressions into a nil map.
    if (Object.keys(input.celHealthCheckCustomization ?? {}).length > 0) {
      return crashed({ errors: [{ message: `${message}, which crashes the function`, range }] });
    }
    ignored.push({ message: `${message}, so no CEL health check runs.`, range });
  }

  const judge = async (name: string, observed: JsonObject): Promise<Verdict> => {
    const check = usesCel ? customCheck(observed, input, fromContext) : undefined;
    if (check === undefined) return builtInVerdict(observed);
    const verdict = await customVerdict(check.expression, observed, languages);
    if (typeof verdict !== "string") return verdict;
    addResult(response, Severity.WARNING, verdict);
    // An expression often fails only until the object has a status.
    if (!verdict.startsWith("failed to eval")) {
      ignored.push({
        message: `The CEL health check of ${name} is skipped: ${verdict}`,
        range: locator.locate(check.path),
      });
    }
    return builtInVerdict(observed);
  };

  const resources = desiredResources(request);
  const readiness = [];
  for (const [name, { resource, ready }] of [...resources].sort(([a], [b]) => compareBytes(a, b))) {
    if (ready !== Ready.UNSPECIFIED) continue;
    const observed = own(request.observed?.resources, name);
    const verdict = observed ? await judge(name, observed.resource ?? {}) : NOT_OBSERVED;
    resources.set(name, { resource, ready: verdict.ready });
    readiness.push({ name, ...verdict, ready: verdict.ready === Ready.TRUE });
  }
  setDesiredResources(response, resources);
  return { response, notes: { readiness, ignored } };
}
