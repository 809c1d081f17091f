import { type Condition, timestamp, withConditions } from "../kube/conditions.ts";
import { type JsonObject, valueAt } from "../kube/json.ts";
import { finalizersOf, withMetadata } from "../kube/metadata.ts";
import type { KubeEvent } from "../trace/trace.ts";
import type { Environment } from "./controller.ts";
import { attempt, type Failure } from "./failure.ts";
import { annotationOf } from "./xr.ts";

export const PAUSED: Condition = { type: "Synced", status: "False", reason: "ReconcilePaused" };
export const PAUSED_MESSAGE = "Reconciliation (including deletion) is paused via the pause annotation";

export function reconcileError(message: string): Condition {
  return { type: "Synced", status: "False", reason: "ReconcileError", message };
}

export const isPaused = (object: JsonObject): boolean => annotationOf(object, "crossplane.io/paused") === "true";

/** When a controller wants its object back: after so many seconds, after a backoff, or only when something changes. */
export type Requeue = number | "backoff" | undefined;

/** Sets conditions as a controller's own, with the generation that they were observed at. */
export function withOwnConditions(
  { profile, now }: Environment,
  object: JsonObject,
  conditions: readonly Condition[],
): JsonObject {
  const generation = profile.observedGeneration && valueAt(object, "metadata", "generation");
  const observedGeneration = typeof generation === "number" ? generation : undefined;
  const lastTransitionTime = timestamp(now());
  return withConditions(object, ...conditions.map((each) => ({ lastTransitionTime, ...each, observedGeneration })));
}

/** The claim, Usage or Operation that is being reconciled, as its controller holds it in memory. */
export class Subject {
  object: JsonObject;
  readonly events: KubeEvent[] = [];
  /** Why the reconcile failed, in upstream's wording. */
  error: string | undefined;
  readonly environment: Environment;

  constructor(environment: Environment, object: JsonObject) {
    this.environment = environment;
    this.object = object;
  }

  emit(type: KubeEvent["type"], reason: string, message: string): void {
    this.events.push({ type, reason, message });
  }

  mark(...conditions: readonly Condition[]): void {
    this.object = withOwnConditions(this.environment, this.object, conditions);
  }

  save(): void {
    this.object = this.environment.client.update(this.object);
  }

  saveStatus(): void {
    this.object = this.environment.client.updateStatus(this.object);
  }

  setFinalizer(name: string, wanted: boolean): void {
    const finalizers = finalizersOf(this.object);
    if (finalizers.includes(name) === wanted) return;
    const changed = wanted ? [...finalizers, name] : finalizers.filter((each) => each !== name);
    this.object = withMetadata(this.object, { finalizers: changed });
    this.save();
  }

  /** Reports a failure as an event alone. */
  warn(reason: string, { message }: Failure): "backoff" {
    this.error = message;
    this.emit("Warning", reason, message);
    return "backoff";
  }

  /** Reports a failure as an event and in the Synced condition. */
  async fail(reason: string, failure: Failure): Promise<"backoff"> {
    this.mark(reconcileError(failure.message));
    await attempt(() => this.saveStatus());
    return this.warn(reason, failure);
  }
}
