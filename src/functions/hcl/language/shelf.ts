const IDLE_CALLS = 32;

interface Slot<Item> {
  readonly id: number;
  readonly item: Item;
  lastUsed: number;
}

/** Remembers what the binary holds, by the text that it was made from, and chooses what it should let go. */
export class Shelf<Item> {
  /** The least recently used come first. */
  private readonly slots = new Map<string, Slot<Item>>();
  private readonly capacity: number;
  private size = 0;
  private lastId = 0;
  private call = 0;

  /** `capacity` counts the characters of the texts. What the last call used is kept, however large. */
  constructor(capacity: number) {
    this.capacity = capacity;
  }

  take(text: string, make: (id: number) => Item): Item {
    let slot = this.slots.get(text);
    if (slot) this.slots.delete(text);
    else {
      const id = ++this.lastId;
      slot = { id, item: make(id), lastUsed: 0 };
      this.size += text.length;
    }
    slot.lastUsed = this.call;
    this.slots.set(text, slot);
    return slot.item;
  }

  /** Ends a call, and returns the ids that are now forgotten. */
  sweep(): number[] {
    const stale: number[] = [];
    for (const [text, { id, lastUsed }] of this.slots) {
      const idle = this.call - lastUsed;
      if (idle === 0 || (idle < IDLE_CALLS && this.size <= this.capacity)) break;
      this.slots.delete(text);
      this.size -= text.length;
      stale.push(id);
    }
    this.call++;
    return stale;
  }
}
