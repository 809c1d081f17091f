import { connectionSecretOf } from "../../../crossplane/secrets.ts";
import { conditionOf, timestamp, withConditions } from "../../../kube/conditions.ts";
import { healthyStatus } from "../../../kube/healthy-status.ts";
import type { Identity } from "../../../kube/identity.ts";
import { type JsonObject, jsonEqual, objectAt, valueAt, withValue } from "../../../kube/json.ts";
import { finalizersOf, isTerminating, withMetadata } from "../../../kube/metadata.ts";
import { isManaged } from "../../../kube/references/fields.ts";
import type { Schema } from "../../../kube/schema/structure.ts";
import type { Invented, UnresolvedReference } from "../../../trace/providers.ts";
import type { Cluster } from "../cluster.ts";
import { MANAGER, type ProviderEvent, readinessSetBy, withEvent, writeConnectionSecret } from "./events.ts";
import type { Read } from "./reads/trail.ts";
import { reportOn, withSpecReflected } from "./report.ts";
import { cannotResolve, type Resolution } from "./resolution.ts";

const FINALIZER = "finalizer.managedresource.crossplane.io";
/** Its provider's, and those of Kubernetes' own controllers. */
const RELEASED = /^finalizer\.managedresource\.crossplane\.io$|^(?:service\.)?kubernetes\.io\//;

export type ProviderAction = "ready" | "updated" | "waiting" | "deleted";

/** What a round knows of one resource. */
export interface Orders {
  readonly reads: readonly Read[];
  readonly xrSchema?: Schema;
  readonly resolution: Resolution;
  /** The scenario's `provider` events for it. */
  readonly past: readonly ProviderEvent[];
  readonly coming: readonly ProviderEvent[];
}

/** It comes from a cluster, so what it lacks its provider does not report. */
function isRealReport(object: JsonObject): boolean {
  if (healthyStatus(object)) return Object.keys(objectAt(object, "status") ?? {}).length > 0;
  const hasFields = !isManaged(object) || objectAt(object, "status", "atProvider") !== undefined;
  return hasFields && conditionOf(object, "Ready")?.status === "True";
}

/** One object in an automatic provider's care. */
export class PlayedResource {
  readonly identity: Identity;
  isUp: boolean;
  unresolved: readonly UnresolvedReference[] = [];
  private readonly cluster: Cluster;
  private readonly isReal: boolean;
  private reflected: JsonObject | undefined;
  private fields: Invented["fields"] = [];
  private readonly connectionDetails = new Set<string>();

  constructor(cluster: Cluster, identity: Identity, object: JsonObject) {
    this.cluster = cluster;
    this.identity = identity;
    this.isReal = isRealReport(object);
    this.isUp = this.isReal;
    if (this.isReal) this.reflected = objectAt(object, "spec", "forProvider");
  }

  get invented(): Invented {
    return { object: this.identity, fields: this.fields, connectionDetails: [...this.connectionDetails] };
  }

  /** Does what its provider would, and says what that was. */
  act(object: JsonObject, orders: Orders): ProviderAction | undefined {
    this.unresolved = [];
    if (isTerminating(object)) {
      const finalizers = finalizersOf(object).filter((name) => !RELEASED.test(String(name)));
      return this.write(object, withMetadata(object, { finalizers }), [], "deleted");
    }
    const { past, coming, resolution } = orders;
    const told = past.map(readinessSetBy).findLast((ready) => ready !== undefined);
    const awaitsEvent = coming.map(readinessSetBy).find((ready) => ready !== undefined) === true;
    if (this.isUp) return this.write(object, this.reported(object, orders), past, "updated");
    if (told === false || (told === undefined && awaitsEvent)) return this.write(object, object, past, "updated");

    this.unresolved = told ? [] : resolution.unresolved;
    if (this.unresolved.length > 0) {
      const broken = this.unresolved.find(({ found }) => found === undefined);
      const lastTransitionTime = timestamp(this.cluster.clock.now);
      const marked = broken ? withConditions(object, { ...cannotResolve(broken), lastTransitionTime }) : object;
      return this.write(object, marked, past, "waiting");
    }
    const reported = this.reported(object, orders);
    const finalizers = [...new Set([...finalizersOf(object), FINALIZER])];
    this.isUp = true;
    return this.write(object, isManaged(object) ? withMetadata(reported, { finalizers }) : reported, past, "ready");
  }

  private reported(object: JsonObject, { reads, xrSchema, resolution, past }: Orders): JsonObject {
    const { server, clock } = this.cluster;
    const { reflected } = this;
    const { schema } = server.catalog.resolve(this.identity);
    const time = timestamp(clock.now);
    const report = reportOn(object, { reads, schema, xrSchema, resolved: resolution.resolved, reflected, time });
    this.reflected = objectAt(object, "spec", "forProvider");

    const place = connectionSecretOf(object);
    const held = objectAt(place && server.store.get(server.catalog.placed(place)), "data") ?? {};
    const given = Object.assign({}, held, ...past.map((event) => event.connectionDetails));
    const lacking = Object.entries(report.connectionDetails).filter(([key]) => !Object.hasOwn(given, key));
    if ((lacking.length > 0 || !this.isUp) && writeConnectionSecret(this.cluster, object, Object.fromEntries(lacking)))
      for (const [key] of lacking) this.connectionDetails.add(key);

    if (this.isReal && isManaged(object)) return withSpecReflected(object, reflected);
    if (this.isReal && !healthyStatus(object)) return object;
    this.fields = [
      ...new Map([...this.fields, ...report.invented].map((each) => [each.path.join("\0"), each])).values(),
    ];
    const conditions = this.isUp ? valueAt(object, "status", "conditions") : undefined;
    return conditions ? withValue(report.object, ["status", "conditions"], conditions) : report.object;
  }

  /** The scenario's events have the last word. */
  private write(
    before: JsonObject,
    next: JsonObject,
    events: readonly ProviderEvent[],
    action: ProviderAction,
  ): ProviderAction | undefined {
    const told = events.reduce((object, event) => withEvent(this.cluster, object, event), next);
    for (const key of events.flatMap((event) => Object.keys(event.connectionDetails ?? {})))
      this.connectionDetails.delete(key);
    if (jsonEqual(told, before)) return undefined;
    const after = this.cluster.server.overwrite(told, MANAGER);
    this.fields = this.fields.filter(({ path, value }) => jsonEqual(valueAt(after, ...path), value));
    return after === before ? undefined : action;
  }
}
