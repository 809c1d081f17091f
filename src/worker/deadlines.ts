/** About 25 days. `setTimeout` fires at once for anything longer. */
const LONGEST_DELAY_MS = 2 ** 31 - 1;

/** Named timers that stand still while a binary downloads, since a slow network is not the scenario's fault. */
export class Deadlines {
  readonly #armed = new Map<string, { seconds: number; expire: () => void; timer?: ReturnType<typeof setTimeout> }>();
  #holds = 0;

  set(name: string, seconds: number, expire: () => void): void {
    this.clear(name);
    const timer = this.#holds > 0 ? undefined : setTimeout(expire, Math.min(seconds * 1000, LONGEST_DELAY_MS));
    this.#armed.set(name, { seconds, expire, timer });
  }

  clear(name: string): void {
    clearTimeout(this.#armed.get(name)?.timer);
    this.#armed.delete(name);
  }

  clearAll(): void {
    for (const name of [...this.#armed.keys()]) this.clear(name);
  }

  /** No deadline expires until the work is over. Then each starts afresh. */
  async hold<T>(work: Promise<T>): Promise<T> {
    this.#rearm(+1);
    try {
      return await work;
    } finally {
      this.#rearm(-1);
    }
  }

  #rearm(change: number): void {
    this.#holds += change;
    for (const [name, { seconds, expire }] of [...this.#armed]) this.set(name, seconds, expire);
  }
}
