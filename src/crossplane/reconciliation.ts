import type { Condition } from "../kube/conditions.ts";
import type { Identity } from "../kube/identity.ts";
import { type Json, type JsonObject, valueAt, withValue } from "../kube/json.ts";
import type { KubeEvent, Step } from "../trace/trace.ts";
import type { Applied } from "./client.ts";
import type { Revision, Runner } from "./controller.ts";
import type { Requirement } from "./reference.ts";
import { withOwnConditions } from "./subject.ts";
import { machinery } from "./xr.ts";

/** What a world sets around one reconcile of one XR. `crossplane render` has none of the optional parts. */
export interface Controller extends Runner {
  readonly legacy: boolean;
  select(reconciliation: Reconciliation): Promise<Revision>;

  readonly leavesUnnamed?: boolean;
  readonly usesFinalizer?: boolean;
  /** The source of the events that opened the XR's circuit breaker, while it is open. */
  readonly breakerOpenedBy?: string;
  /** Publishes a legacy XR's connection details under these keys. An empty list allows all. */
  readonly connectionSecretKeys?: readonly string[];
  /** Takes the results that functions meant for the XR's claim too. */
  tellClaim?(events: readonly KubeEvent[]): void;
  /** Hears what the XR depends on, once it has been composed. */
  track?(composed: readonly Identity[], required: readonly Requirement[]): void;
}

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
    this.xr = withOwnConditions(this.controller, this.xr, conditions);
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
