import { setOwn } from "../kube/json.ts";

/**
 * `postMessage` keeps objects shared within one message but not between two, and a run's reconciles mostly repeat the
 * objects of those before. In a packed value, `[n]` stands for the nth object or list that crossed earlier, and a list
 * is written `[null, ...items]`. This is sound because nothing is changed in place.
 */
export type Packed = unknown;

function isPlain(value: unknown): value is Record<string, unknown> {
  if (typeof value !== "object" || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null;
}

export class Packer {
  #sent = new WeakMap<object, number>();
  #sentBefore = new WeakMap<object, number>();
  #count = 0;

  /** Forgets what the last job did not use. The other side must do the same at the same point. */
  nextJob(): void {
    this.#sentBefore = this.#sent;
    this.#sent = new WeakMap();
  }

  pack(value: unknown): Packed {
    if (!Array.isArray(value) && !isPlain(value)) return value;
    const known = this.#sent.get(value) ?? this.#sentBefore.get(value);
    this.#sent.set(value, known ?? this.#count++);
    if (known !== undefined) return [known];
    if (Array.isArray(value)) return [null, ...value.map((item) => this.pack(item))];
    const packed: Record<string, Packed> = {};
    for (const key of Object.keys(value)) setOwn(packed, key, this.pack(value[key]));
    return packed;
  }
}

export class Unpacker {
  #received = new Map<number, unknown>();
  #receivedBefore = new Map<number, unknown>();
  #count = 0;

  nextJob(): void {
    this.#receivedBefore = this.#received;
    this.#received = new Map();
  }

  /** Takes the packed value over, and fills it in. `T` is the type that was packed. */
  unpack<T>(packed: Packed): T {
    return this.#unpack(packed) as T;
  }

  #unpack(packed: Packed): unknown {
    if (isPlain(packed)) {
      this.#received.set(this.#count++, packed);
      for (const key of Object.keys(packed)) {
        if (typeof packed[key] === "object") setOwn(packed, key, this.#unpack(packed[key]));
      }
      return packed;
    }
    if (!Array.isArray(packed)) return packed;
    const number: number = packed[0] ?? this.#count++;
    const value =
      packed[0] === null
        ? packed.slice(1).map((item) => this.#unpack(item))
        : (this.#received.get(number) ?? this.#receivedBefore.get(number));
    this.#received.set(number, value);
    return value;
  }
}
