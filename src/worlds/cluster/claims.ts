import { reconcileClaim } from "../../crossplane/claims/reconcile.ts";
import { connectionSecretOf } from "../../crossplane/secrets.ts";
import { isPaused } from "../../crossplane/subject.ts";
import { claimOfXr, xrNameOfClaim } from "../../kube/claim.ts";
import { conditionOf } from "../../kube/conditions.ts";
import { displayName, type Identity } from "../../kube/identity.ts";
import { type JsonObject, objectAt, stringAt } from "../../kube/json.ts";
import { compareBytes } from "../../kube/order.ts";
import type { ClaimState, KubeEvent } from "../../trace/trace.ts";
import type { Change } from "./api/server.ts";
import type { Rerun } from "./background.ts";
import type { Cluster } from "./cluster.ts";
import { xrKey } from "./queue.ts";
import type { Subjects } from "./subjects.ts";

/** Crossplane's claim controllers. A change to a claim, or to the XR that is bound to it, wakes the claim. */
export class Claims {
  private readonly cluster: Cluster;
  private readonly subjects: Subjects;
  /** Each claim's events since its XR was last reconciled, once each. */
  private readonly events = new Map<string, Map<string, KubeEvent>>();

  constructor(cluster: Cluster, subjects: Subjects) {
    this.cluster = cluster;
    this.subjects = subjects;
  }

  start(): void {
    const { catalog, store } = this.cluster.server;
    for (const kind of catalog.claimKinds()) for (const { identity } of store.ofKind(kind)) this.wake(identity);
  }

  hear({ identity, before, after }: Change): string[] {
    const { catalog } = this.cluster.server;
    this.wake(catalog.composite(identity) ? claimOfXr(after ?? before) : identity);
    return after && catalog.claimedXrd(identity) && !isPaused(after) ? [xrNameOfClaim(after)] : [];
  }

  tell(claim: Identity | undefined, events: readonly KubeEvent[]): void {
    if (claim === undefined) return;
    const told = this.events.get(xrKey(claim)) ?? new Map<string, KubeEvent>();
    for (const event of events) told.set(`${event.reason} ${event.message}`, event);
    this.events.set(xrKey(claim), told);
  }

  /** The claim, once it has caught up with its XR. Undefined if the cluster never had it. */
  async stateOf(claim: Identity | undefined): Promise<ClaimState | undefined> {
    if (claim === undefined) return undefined;
    const { background, server } = this.cluster;
    await background.hasten(xrKey(claim));
    const object = server.store.get(claim);
    const events = [...(this.events.get(xrKey(claim))?.values() ?? [])];
    this.events.get(xrKey(claim))?.clear();
    if (object === undefined) return this.events.has(xrKey(claim)) ? { object: null, events } : undefined;
    const reference = connectionSecretOf(object);
    const secret = reference && server.store.get(reference);
    const keys = Object.keys(objectAt(secret, "data") ?? {}).sort(compareBytes);
    return { object, events, ...(secret && { secret: { name: reference.name, keys } }) };
  }

  private wake(given: Identity | undefined): void {
    const { background, server } = this.cluster;
    const xrd = given && server.catalog.claimedXrd(given);
    if (given === undefined || xrd === undefined) return;
    const xr = server.catalog.composite({ ...given, kind: stringAt(xrd, "spec", "names", "kind") ?? "" });
    const claim = { ...given, apiVersion: xr?.apiVersion ?? given.apiVersion };
    background.wake({ key: xrKey(claim), run: () => this.reconcile(claim, xrd) });
  }

  private async reconcile(claim: Identity, xrd: JsonObject): Promise<Rerun | undefined> {
    const { server, happenings, clock } = this.cluster;
    const was = conditionOf(server.store.get(claim), "Synced");
    const result = await this.subjects.reconcile(claim, (subject) => reconcileClaim(subject, xrd));
    if (result === undefined) return undefined;
    const { subject, requeue } = result;
    this.tell(claim, subject.events);

    // All else that a claim does shows in a reconcile of its XR.
    const synced = conditionOf(subject.object, "Synced");
    if (synced?.status === "False" && synced.message !== was?.message) {
      const summary = `${displayName(claim)} ${subject.error === undefined ? "paused" : `fails: ${subject.error}`}`;
      happenings.push({ at: clock.now, type: "claim", summary, object: claim, woke: [] });
    }
    return requeue === undefined ? undefined : { after: requeue, waitedFor: "after a change" };
  }
}
