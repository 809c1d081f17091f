/** At equal times the timeline comes first, then reads that were blocked, then timers. */
const LANES = ["timeline", "read", "timer"] as const;

export interface Alarm {
  readonly at: number;
  readonly lane: (typeof LANES)[number];
  readonly ring: () => void | Promise<void>;
  readonly serial: number;
  cancelled: boolean;
}

function isEarlier(a: Alarm, b: Alarm): boolean {
  return (a.at - b.at || LANES.indexOf(a.lane) - LANES.indexOf(b.lane) || a.serial - b.serial) < 0;
}

/** Simulated seconds, and a heap of what is due when. */
export class Clock {
  now = 0;
  private readonly heap: Alarm[] = [];
  private serial = 0;

  /** A delay is rounded to the millisecond, and is at least one. */
  after(delay: number, lane: Alarm["lane"], ring: Alarm["ring"]): Alarm {
    return this.at(Math.round((this.now + Math.max(delay, 0.001)) * 1000) / 1000, lane, ring);
  }

  at(at: number, lane: Alarm["lane"], ring: Alarm["ring"]): Alarm {
    const alarm = { at, lane, ring, serial: this.serial++, cancelled: false };
    let hole = this.heap.length;
    for (
      let parent = this.heap[(hole - 1) >> 1];
      parent && isEarlier(alarm, parent);
      parent = this.heap[(hole - 1) >> 1]
    ) {
      this.heap[hole] = parent;
      hole = (hole - 1) >> 1;
    }
    this.heap[hole] = alarm;
    return alarm;
  }

  next(): Alarm | undefined {
    while (this.heap[0]?.cancelled) this.dropNext();
    return this.heap[0];
  }

  /** Moves on to the next alarm and rings it. */
  async tick(): Promise<void> {
    const alarm = this.next();
    if (alarm === undefined) return;
    this.dropNext();
    this.now = alarm.at;
    await alarm.ring();
  }

  private dropNext(): void {
    const last = this.heap.pop();
    if (last === undefined || this.heap.length === 0) return;
    let hole = 0;
    for (;;) {
      const [left, right] = [this.heap[2 * hole + 1], this.heap[2 * hole + 2]];
      const child = left && right && isEarlier(right, left) ? right : left;
      if (child === undefined || isEarlier(last, child)) break;
      this.heap[hole] = child;
      hole = 2 * hole + (child === left ? 1 : 2);
    }
    this.heap[hole] = last;
  }
}
