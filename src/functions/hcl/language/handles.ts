import { LRUCache } from "lru-cache";

const IDLE_CALLS = 32;

/** The ids of what the binary holds, by the text that each was made from. */
export class Handles<Item extends { readonly id: number }> {
  private readonly held: LRUCache<string, Item>;
  private readonly released: number[] = [];
  private lastId = 0;
  private call = 1;

  /** `capacity` counts the characters of the texts. The cache's clock counts calls. */
  constructor(capacity: number) {
    this.held = new LRUCache({
      maxSize: capacity,
      sizeCalculation: (_, text) => Math.min(text.length + 1, capacity),
      ttl: IDLE_CALLS,
      ttlResolution: 0,
      updateAgeOnGet: true,
      perf: { now: () => this.call },
      dispose: ({ id }) => this.released.push(id),
    });
  }

  take(text: string, make: (id: number) => Item): Item {
    const item = this.held.get(text) ?? make(++this.lastId);
    this.held.set(text, item);
    return item;
  }

  /** Ends a call, and returns the ids that the binary may now free. */
  endCall(): number[] {
    this.call++;
    this.held.purgeStale();
    return this.released.splice(0);
  }
}
