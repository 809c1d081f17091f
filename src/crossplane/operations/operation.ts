import { type Condition, conditionOf } from "../../kube/conditions.ts";
import { identityOf } from "../../kube/identity.ts";
import { type Json, type JsonObject, listAt, objectAt, stringAt, valueAt, withValue } from "../../kube/json.ts";
import { isTerminating, uidOf } from "../../kube/metadata.ts";
import { sortedEntries } from "../../kube/order.ts";
import type { RunFunctionResponse } from "../../protocol/messages.ts";
import type { Step } from "../../trace/trace.ts";
import type { Applied } from "../client.ts";
import type { Runner } from "../controller.ts";
import { attempt, type Failure } from "../failure.ts";
import { OPERATION_MANAGER } from "../names.ts";
import { functionName, runPipeline, stepName, stepsIn } from "../pipeline.ts";
import { SYNCED } from "../readiness.ts";
import type { Reconciled } from "../reconcile.ts";
import { eventOf } from "../report.ts";
import { type Requeue, reconcileError, Subject } from "../subject.ts";

const DEFAULT_RETRY_LIMIT = 5;

export const RUNNING: Condition = { type: "Succeeded", status: "Unknown", reason: "PipelineRunning" };
const SUCCEEDED: Condition = { type: "Succeeded", status: "True", reason: "PipelineSuccess" };
const VALID: Condition = { type: "ValidPipeline", status: "True", reason: "ValidPipeline" };

export interface OperationRunner extends Runner {
  /** Throws a `Failure` for a function whose package does not declare the `operation` capability. */
  checkCapabilities?(functions: readonly string[]): void;
}

export const isComplete = (operation: JsonObject): boolean =>
  ["True", "False"].includes(conditionOf(operation, "Succeeded")?.status ?? "");

function numberAt(object: JsonObject, ...path: readonly string[]): number | undefined {
  const value = valueAt(object, ...path);
  return typeof value === "number" ? value : undefined;
}

/** One attempt at an Operation. */
class Attempt extends Subject {
  readonly steps: Step[] = [];
  notRun: readonly string[] = [];
  readonly applied = new Map<string, Applied>();
  readonly resources = new Map<string, JsonObject>();

  /** Adds to a list in the status, in place of the entry with the same key. */
  upsert(field: string, entry: JsonObject, keyOf: (entry: Json) => string): Map<string, Json> {
    const entries = [...listAt(this.object, "status", field), entry];
    return new Map(entries.map((each) => [keyOf(each), each]));
  }

  setStatus(field: string, value: Json): void {
    this.object = withValue(this.object, ["status", field], value);
  }

  /** Results become events, and an output is kept. Conditions and the desired XR mean nothing here. */
  collect(step: string, { results, output }: RunFunctionResponse): void {
    for (const result of results) this.events.push(eventOf(step, result, "RunPipelineStep"));
    if (output === undefined) return;
    const outputs = this.upsert("pipeline", { step, output }, (each) => stringAt(each, "step") ?? "");
    this.setStatus("pipeline", [...outputs.values()]);
  }

  /** Nothing is named, labelled or owned for the function, and nothing is ever deleted. */
  apply(key: string, resource: JsonObject): void {
    const manager = OPERATION_MANAGER + uidOf(this.object);
    const { object, outcome } = this.environment.client.apply(resource, manager);
    this.applied.set(key, outcome);
    this.resources.set(key, object);
    const { namespace, ...rest } = identityOf(object);
    const refs = this.upsert("appliedResourceRefs", { ...rest, ...(namespace && { namespace }) }, (each) =>
      ["apiVersion", "kind", "namespace", "name"].map((field) => stringAt(each, field) ?? "").join(""),
    );
    this.setStatus(
      "appliedResourceRefs",
      sortedEntries(Object.fromEntries(refs)).map(([, ref]) => ref),
    );
  }

  countFailure(reason: string, failure: Failure): Promise<"backoff"> {
    this.setStatus("failures", (numberAt(this.object, "status", "failures") ?? 0) + 1);
    return this.fail(reason, failure);
  }
}

async function run(operation: Attempt, runner: OperationRunner, composition: string): Promise<Requeue> {
  if (isTerminating(operation.object) || isComplete(operation.object)) return undefined;
  const spec = objectAt(operation.object, "spec") ?? {};
  const limit = numberAt(spec, "retryLimit") ?? DEFAULT_RETRY_LIMIT;
  if ((numberAt(operation.object, "status", "failures") ?? 0) >= limit) {
    operation.error = `failure limit of ${limit} reached`;
    operation.mark(SYNCED, { ...SUCCEEDED, status: "False", reason: "PipelineError", message: operation.error });
    operation.saveStatus();
    return undefined;
  }
  operation.mark(RUNNING);
  operation.saveStatus();
  operation.notRun = stepsIn(spec).map(stepName);

  const incapable = await attempt(() => runner.checkCapabilities?.(stepsIn(spec).map(functionName)));
  if (incapable) {
    const failure = incapable.within("function capability check failed");
    const { message } = failure;
    operation.mark(reconcileError(message), { ...VALID, status: "False", reason: "MissingCapabilities", message });
    return operation.countFailure("InvalidPipeline", failure);
  }
  operation.mark(VALID);

  const collect = operation.collect.bind(operation);
  const output = await attempt(() => runPipeline(runner, { of: "operation", composition, spec, collect }, operation));
  if (output instanceof Error) {
    const bootstrap = output.message.startsWith("cannot fetch bootstrap");
    return operation.countFailure(bootstrap ? "BootstrapRequirements" : "FunctionInvocation", output);
  }
  for (const [key, { resource = {} }] of sortedEntries(output.desired?.resources ?? {})) {
    const refusal = await attempt(() => operation.apply(key, resource));
    if (refusal) return operation.countFailure("InvalidResource", refusal.within("cannot apply desired resource"));
  }
  operation.mark(SYNCED, SUCCEEDED);
  operation.saveStatus();
  return undefined;
}

/** One reconcile of an Operation: the whole pipeline again, until it succeeds or has failed `retryLimit` times. */
export async function reconcileOperation(
  runner: OperationRunner,
  object: JsonObject,
  composition: string,
): Promise<{ readonly requeue: Requeue; readonly record: Reconciled["record"] }> {
  const operation = new Attempt(runner, object);
  const result = await attempt(() => run(operation, runner, composition));
  const { steps, notRun, events, applied, resources } = operation;
  const error = result instanceof Error ? result.message : operation.error;
  const record = {
    composition,
    steps,
    ...(notRun.length > 0 && { notRun }),
    ...(error !== undefined && { error }),
    composed: Object.fromEntries(resources),
    deleted: [],
    events,
    applied: Object.fromEntries(applied),
  };
  return { requeue: result instanceof Error ? "backoff" : result, record };
}
