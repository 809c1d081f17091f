import { own, type Path } from "../../kube/json.ts";
import type { Answer } from "../../protocol/function.ts";
import {
  type RunFunctionRequest,
  type RunFunctionResponse,
  Severity,
  Status,
  Target,
} from "../../protocol/messages.ts";
import type { Ignored, Notes } from "../../trace/notes.ts";
import type { Implementation, StepEnvironment } from "../definition.ts";
import { Fault, faultOf } from "../sdk/fault.ts";
import { decodeInput } from "../sdk/input.ts";
import { compileRegexps, type Regexps } from "../sdk/regexp.ts";
import { addCondition, addResult, startResponse } from "../sdk/response.ts";
import { type Hook, inputSchema } from "./input.ts";
import { extraResourcesOf, type Groups, type Keyed, match } from "./matching.ts";
import { printMessage } from "./message.ts";

const SUCCESS = "StatusTransformationSuccess";
const STATUSES = { True: Status.CONDITION_TRUE, False: Status.CONDITION_FALSE };
const SEVERITIES = { Normal: Severity.NORMAL, Warning: Severity.WARNING };

export const implementation: Implementation = {
  inputSchema,
  create: (environment) => (request) => run(request, environment),
};

async function run(request: RunFunctionRequest, environment: StepEnvironment): Promise<Answer<Notes>> {
  const call = new Call(request, environment);
  const decoded = decodeInput(inputSchema, request, environment.input);
  if (decoded.error !== undefined) call.fail("InputFailure", decoded.error, decoded.notes.errors?.[0]);
  else await call.apply(decoded.input.statusConditionHooks ?? []);
  return { response: call.response, notes: { ignored: call.ignored } };
}

const targetOf = (target: string | undefined): Target =>
  target === "CompositeAndClaim" ? Target.COMPOSITE_AND_CLAIM : Target.COMPOSITE;

/** Nothing is ever fatal here: a mistake gives a False condition, and the pipeline goes on. */
class Call {
  readonly response: RunFunctionResponse;
  readonly ignored: Ignored[] = [];
  private readonly request: RunFunctionRequest;
  private readonly environment: StepEnvironment;
  private readonly typesSet = new Set<string>();
  private failed = false;

  constructor(request: RunFunctionRequest, environment: StepEnvironment) {
    this.request = request;
    this.environment = environment;
    this.response = startResponse(request);
  }

  fail(reason: string, message: string, cause: Ignored = { message }): void {
    this.failed = true;
    addCondition(this.response, { type: SUCCESS, status: Status.CONDITION_FALSE, reason, message });
    this.ignored.push({
      message: `${cause.message}. Only the XR's condition ${SUCCESS}=False shows it`,
      range: cause.range,
    });
  }

  private report(reason: string, context: string, path: Path, error: unknown): void {
    const cause = faultOf(error);
    const range = this.environment.input.locate([...path, ...cause.path]);
    this.fail(reason, `${context}: ${cause.message}`, { message: `This has no effect: ${cause.message}`, range });
  }

  async apply(hooks: readonly Hook[]): Promise<void> {
    const regexps = await compileRegexps(
      hooks
        .flatMap(({ matchers = [] }) => matchers)
        .flatMap(({ resources = [], conditions = [] }) => [
          ...resources.map(({ name = "" }) => name),
          ...conditions.flatMap(({ message }) => message ?? []),
        ]),
    );
    for (const [index, hook] of hooks.entries()) {
      const groups = this.matchAll(hook, index, regexps);
      if (groups === "abandoned") return;
      if (groups === undefined) continue;
      await this.setConditions(hook, index, groups);
      await this.createEvents(hook, index, groups);
    }
    if (!this.failed)
      addCondition(this.response, { type: SUCCESS, status: Status.CONDITION_TRUE, reason: "Available" });
  }

  private matchAll({ matchers = [] }: Hook, hook: number, regexps: Regexps): Groups | "abandoned" | undefined {
    let all: Groups | undefined;
    for (const [index, matcher] of matchers.entries()) {
      const path = ["statusConditionHooks", hook, "matchers", index];
      let extra: Keyed;
      try {
        extra = matcher.includeExtraResources ? extraResourcesOf(this.request) : [];
      } catch (error) {
        this.report("InputFailure", "cannot load extra-resources", [...path, "includeExtraResources"], error);
        return "abandoned";
      }
      try {
        const groups = match(matcher, this.request, extra, regexps);
        if (!groups) return undefined;
        all = new Map([...(all ?? []), ...groups]);
      } catch (error) {
        const context = `cannot match resources, statusConditionHookIndex: ${hook}, matchConditionIndex: ${index}`;
        this.report("MatchFailure", context, path, error);
        return undefined;
      }
    }
    return all;
  }

  private async setConditions({ setConditions = [] }: Hook, hook: number, groups: Groups): Promise<void> {
    for (const [index, { target, force, condition = {} }] of setConditions.entries()) {
      const { type = "", status = "", reason = "", message } = condition;
      if (this.typesSet.has(type) && !force) continue;
      const path = ["statusConditionHooks", hook, "setConditions", index, "condition", "message"];
      try {
        addCondition(this.response, {
          type,
          status: own(STATUSES, status) ?? Status.CONDITION_UNKNOWN,
          reason,
          message: message && (await this.print(message, groups, path)),
          target: targetOf(target),
        });
        this.typesSet.add(type);
      } catch (error) {
        const context = `cannot set condition, statusConditionHookIndex: ${hook}, setConditionIndex: ${index}`;
        this.report("SetConditionFailure", context, [], error);
      }
    }
  }

  private async createEvents({ createEvents = [] }: Hook, hook: number, groups: Groups): Promise<void> {
    for (const [index, { target, event = {} }] of createEvents.entries()) {
      const { type = "Normal", reason, message = "" } = event;
      const path = ["statusConditionHooks", hook, "createEvents", index, "event"];
      try {
        const severity = own(SEVERITIES, type);
        if (severity === undefined)
          throw new Fault(`invalid type ${type}, must be one of [Normal, Warning]`, [...path, "type"]);
        const text = await this.print(message, groups, [...path, "message"]);
        addResult(this.response, severity, text, { reason, target: targetOf(target) });
      } catch (error) {
        const context = `cannot create event, statusConditionHookIndex: ${hook}, createEventIndex: ${index}`;
        this.report("SetConditionFailure", context, [], error);
      }
    }
  }

  private async print(text: string, groups: Groups, path: Path): Promise<string> {
    const printed = await printMessage(text, groups, path, this.environment.languages);
    const why =
      groups.size === 0 && /\{\{.*\}\}/s.test(text)
        ? "The message is printed with its braces: it is a template only when a matcher's message captures a group, such as (?P<Error>.+)"
        : printed.includes("<no value>") &&
          `The message prints <no value>: the matchers captured only ${[...groups.keys()].map((name) => name || "a group without a name").join(", ")}`;
    if (why) this.ignored.push({ message: why, range: this.environment.input.locate(path) });
    return printed;
  }
}
