import { conditionOf } from "../../kube/conditions.ts";
import { identityOf } from "../../kube/identity.ts";
import { type JsonObject, objectAt, stringAt, valueAt, without } from "../../kube/json.ts";
import { controllerReference, labelsOf, withMetadata } from "../../kube/metadata.ts";
import { OPERATION } from "../../kube/operation.ts";
import { compareBytes } from "../../kube/order.ts";
import type { Client } from "../client.ts";
import type { Subject } from "../subject.ts";
import { RUNNING } from "./operation.ts";

const created = (operation: JsonObject): string => stringAt(operation, "metadata", "creationTimestamp") ?? "";
const succeeded = (operation: JsonObject): string | undefined => conditionOf(operation, "Succeeded")?.status;
const isRunning = (operation: JsonObject): boolean => conditionOf(operation, "Succeeded")?.reason === RUNNING.reason;

function labelOf(parent: JsonObject): Record<string, string> {
  const { kind, name } = identityOf(parent);
  return { [`ops.crossplane.io/${kind.toLowerCase()}`]: name };
}

/** The Operations that a CronOperation or WatchOperation has created, and that still exist. */
export function operationsOf(client: Client, parent: JsonObject): Promise<readonly JsonObject[]> {
  return client.list(OPERATION, "", labelOf(parent));
}

/** The Operation in a CronOperation's or WatchOperation's template. */
export function templateOf(parent: JsonObject, name: string): JsonObject {
  const { metadata = {}, spec = {} } = objectAt(parent, "spec", "operationTemplate") ?? {};
  return withMetadata({ ...OPERATION, metadata, spec }, { name });
}

export function newOperation(parent: JsonObject, name: string): JsonObject {
  const operation = templateOf(parent, name);
  const labels = { ...labelsOf(operation), ...labelOf(parent) };
  return withMetadata(operation, { labels, ownerReferences: [controllerReference(parent)] });
}

/** Notes the latest times and what is running in the parent's status, and deletes what is past its history limits. */
export function keepHistory(parent: Subject, operations: readonly JsonObject[]): void {
  const latest = (times: readonly string[]): string | undefined => times.toSorted(compareBytes).at(-1);
  const lastScheduleTime = latest(operations.map(created));
  const lastSuccessfulTime = latest(
    operations
      .filter((each) => succeeded(each) === "True")
      .map((each) => conditionOf(each, "Succeeded")?.lastTransitionTime ?? ""),
  );
  const running = operations.filter(isRunning).map((each) => ({ name: identityOf(each).name }));
  const status = {
    ...without(objectAt(parent.object, "status") ?? {}, "runningOperationRefs"),
    ...(lastScheduleTime && { lastScheduleTime }),
    ...(lastSuccessfulTime && { lastSuccessfulTime }),
    ...(running.length > 0 && { runningOperationRefs: running }),
  };
  parent.object = { ...parent.object, status };

  const newestFirst = operations.toSorted((a, b) => compareBytes(created(b), created(a)));
  const limits = [
    ["True", valueAt(parent.object, "spec", "successfulHistoryLimit") ?? 3],
    ["False", valueAt(parent.object, "spec", "failedHistoryLimit") ?? 1],
  ] as const;
  for (const [outcome, limit] of limits) {
    for (const old of newestFirst.filter((each) => succeeded(each) === outcome).slice(Number(limit)))
      parent.environment.client.delete(identityOf(old), "background");
  }
}

/** Applies the concurrency policy, and says whether another Operation may start. One that is retrying counts as running. */
export function makeRoom(client: Client, parent: JsonObject, operations: readonly JsonObject[]): boolean {
  const running = operations.filter(isRunning);
  const policy = stringAt(parent, "spec", "concurrencyPolicy");
  if (policy === "Replace") for (const each of running) client.delete(identityOf(each), "background");
  return policy !== "Forbid" || running.length === 0;
}
