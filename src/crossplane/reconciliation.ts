import { type Condition, timestamp, withConditions } from "../kube/conditions.ts";
import type { Identity } from "../kube/identity.ts";
import { type Json, type JsonObject, valueAt, withValue } from "../kube/json.ts";
import type { KubeEvent, Step } from "../trace/trace.ts";
import type { Applied } from "./client.ts";
import type { Controller } from "./controller.ts";
import { machinery } from "./xr.ts";

/** One reconcile under way: the XR as the controller holds it in memory, and what has happened so far. */
export class Reconciliation {
  readonly controller: Controller;
  xr: JsonObject;
  composition: string | undefined;
  notRun: readonly string[] = [];
  /** The composed resource whose apply ended the reconcile. */
  refused: Identity | undefined;
  readonly steps: Step[] = [];
  readonly events: KubeEvent[] = [];
  readonly deleted: string[] = [];
  readonly applied = new Map<string, Applied | "invalid">();
  readonly composed = new Map<string, JsonObject>();
  readonly claimConditions = new Set<string>();

  constructor(controller: Controller, xr: JsonObject) {
    this.controller = controller;
    this.xr = xr;
  }

  emit(type: KubeEvent["type"], reason: string, message: string): void {
    this.events.push({ type, reason, message });
  }

  /** Sets conditions as the controller's own, with the generation that they were observed at. */
  mark(...conditions: readonly Condition[]): void {
    // Upstream cannot set a field under `status: null`, and ignores the error.
    if (this.xr.status === null) return;
    const generation = this.controller.profile.observedGeneration && valueAt(this.xr, "metadata", "generation");
    const observedGeneration = typeof generation === "number" ? generation : undefined;
    const lastTransitionTime = timestamp(this.controller.now());
    this.xr = withConditions(
      this.xr,
      ...conditions.map((each) => ({ lastTransitionTime, ...each, observedGeneration })),
    );
  }

  /** One of Crossplane's own fields of the spec. */
  field(...path: readonly string[]): Json | undefined {
    return valueAt(this.xr, ...machinery(this.controller.legacy, ...path));
  }

  setField(name: string, value: Json): void {
    this.xr = withValue(this.xr, machinery(this.controller.legacy, name), value);
  }

  /** Writes the XR and takes the server's copy, which loses any change to the status that was only in memory. */
  save(): void {
    this.xr = this.controller.client.update(this.xr);
  }
}
