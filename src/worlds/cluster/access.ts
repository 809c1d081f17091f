import type { Kind } from "../../kube/identity.ts";
import { groupKind } from "../../kube/metadata.ts";
import { seededRandom } from "../random.ts";
import type { Clock } from "./clock.ts";

const FIRST_RETRY = 0.8;
const LONGEST_RETRY = 30;

/** An informer that was refused, and keeps retrying by itself. */
interface Refused {
  readonly since: number;
  readonly readers: Set<() => Promise<void>>;
}

/** RBAC for Crossplane's service account, and the informers that cannot sync for lack of it. */
export class Access {
  private readonly clock: Clock;
  private readonly denied: Set<string>;
  private readonly refused = new Map<string, Refused>();
  private readonly random = seededRandom(4);

  constructor(clock: Clock, denied: readonly Kind[]) {
    this.clock = clock;
    this.denied = new Set(denied.map(groupKind));
  }

  denies(kind: Kind): boolean {
    return this.denied.size > 0 && this.denied.has(groupKind(kind));
  }

  /** A cached read of this kind would block. That lasts past a grant, until the informer's next retry. */
  blocks(kind: Kind): boolean {
    return this.denies(kind) || (this.refused.size > 0 && this.refused.has(groupKind(kind)));
  }

  /** Calls `reader` when the kind's informer has synced. Gives back a way to stop waiting. */
  whenSynced(kind: Kind, reader: () => Promise<void>): () => void {
    const informer = this.refused.get(groupKind(kind)) ?? { since: this.clock.now, readers: new Set() };
    this.refused.set(groupKind(kind), informer);
    informer.readers.add(reader);
    return () => informer.readers.delete(reader);
  }

  /** Says whether the kind had been denied. */
  grant(kind: Kind): boolean {
    if (!this.denied.delete(groupKind(kind))) return false;
    const informer = this.refused.get(groupKind(kind));
    if (informer === undefined) return true;
    // After a few minutes the waits no longer grow, so older retries need not be replayed.
    let retry = Math.max(informer.since, this.clock.now - 600);
    for (let wait = FIRST_RETRY; retry <= this.clock.now; wait = Math.min(2 * wait, LONGEST_RETRY)) {
      retry += wait * (1 + this.random() / 2 ** 32);
    }
    this.clock.after(retry - this.clock.now, "read", async () => {
      this.refused.delete(groupKind(kind));
      for (const reader of [...informer.readers]) await reader();
    });
    return true;
  }

  /** A new process starts its informers afresh. */
  restart(): void {
    this.refused.clear();
  }
}
