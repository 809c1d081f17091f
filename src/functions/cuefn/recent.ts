/** Keeps the values that were used last. Each costs 1 of the capacity, unless `costOf` its key says more. */
export class Recent<Value> {
  readonly #entries = new Map<string, { readonly value: Value }>();
  readonly #capacity: number;
  readonly #costOf: (key: string) => number;
  readonly #dropped: ((value: Value) => void) | undefined;
  #used = 0;

  constructor(capacity: number, options: { costOf?(key: string): number; dropped?(value: Value): void } = {}) {
    this.#capacity = capacity;
    this.#costOf = options.costOf ?? (() => 1);
    this.#dropped = options.dropped;
  }

  get(key: string, compute: () => Value): Value {
    const entry = this.#entries.get(key) ?? { value: compute() };
    if (!this.#entries.delete(key)) this.#used += this.#costOf(key);
    for (const [oldest, { value }] of this.#entries) {
      if (this.#used <= this.#capacity) break;
      this.#entries.delete(oldest);
      this.#used -= this.#costOf(oldest);
      this.#dropped?.(value);
    }
    this.#entries.set(key, entry);
    return entry.value;
  }
}
