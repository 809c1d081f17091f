import type { Environment } from "../../crossplane/controller.ts";
import { attempt, Failure } from "../../crossplane/failure.ts";
import { type Requeue, Subject } from "../../crossplane/subject.ts";
import type { Identity } from "../../kube/identity.ts";
import type { KubeEvent, SupportingObject } from "../../trace/trace.ts";
import type { Cluster } from "./cluster.ts";
import { xrKey } from "./queue.ts";
import { ReconcileClient } from "./reconcile-client.ts";

interface Outcome {
  readonly identity: Identity;
  readonly events: readonly KubeEvent[];
  readonly error?: string;
}

/** The claims, Usages, CronOperations and WatchOperations, with how the latest reconcile of each went. */
export class Subjects {
  private readonly cluster: Cluster;
  private readonly latest = new Map<string, Outcome>();

  constructor(cluster: Cluster) {
    this.cluster = cluster;
  }

  environment(identity: Identity): Environment {
    const { profile, clock } = this.cluster;
    return { profile, client: new ReconcileClient(this.cluster, identity), now: () => clock.now };
  }

  /** Undefined once the object is gone. `isNewError` is false for a retry that failed as the one before. */
  async reconcile(
    identity: Identity,
    reconciler: (subject: Subject) => Promise<Requeue>,
  ): Promise<{ readonly subject: Subject; readonly requeue: Requeue; readonly isNewError: boolean } | undefined> {
    const object = this.cluster.server.store.get(identity);
    if (object === undefined) return undefined;
    const subject = new Subject(this.environment(identity), object);
    const result = await attempt(() => reconciler(subject));
    if (result instanceof Failure) subject.error = result.message;
    const { events, error } = subject;
    const isNewError = error !== undefined && error !== this.latest.get(xrKey(identity))?.error;
    this.latest.set(xrKey(identity), { identity, events, ...(error !== undefined && { error }) });
    return { subject, requeue: result instanceof Failure ? "backoff" : result, isNewError };
  }

  /** Those that still exist. */
  list(): SupportingObject[] {
    return [...this.latest.values()].flatMap(({ identity, ...outcome }) => {
      const object = this.cluster.server.store.get(identity);
      return object ? [{ object, ...outcome }] : [];
    });
  }
}
