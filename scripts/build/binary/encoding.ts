const HEADER_BYTES = 8;

const SECTIONS = { memory: 5, code: 10 } as const;

export class Reader {
  readonly bytes: Uint8Array;
  at = 0;

  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
  }

  get done(): boolean {
    return this.at >= this.bytes.length;
  }

  byte(): number {
    const byte = this.bytes[this.at++];
    if (byte === undefined) throw new Error("the binary ends too soon");
    return byte;
  }

  /** LEB128. A negative number is passed over correctly, but reads as a positive one. */
  number(): number {
    let value = 0;
    for (let scale = 1; ; scale *= 0x80) {
      const byte = this.byte();
      value += (byte & 0x7f) * scale;
      if (byte < 0x80) return value;
    }
  }

  /** Bytes that follow their count. */
  sized(): Uint8Array {
    const size = this.number();
    this.at += size;
    return this.bytes.subarray(this.at - size, this.at);
  }
}

export function unsigned(value: number): number[] {
  return value < 0x80 ? [value] : [(value & 0x7f) | 0x80, ...unsigned(value >>> 7)];
}

export function sized(bytes: Uint8Array): Buffer {
  return Buffer.concat([Uint8Array.from(unsigned(bytes.length)), bytes]);
}

export function withSection(
  binary: Uint8Array,
  name: keyof typeof SECTIONS,
  change: (content: Reader) => Uint8Array,
): Buffer {
  const reader = new Reader(binary);
  for (reader.at = HEADER_BYTES; !reader.done; ) {
    const id = reader.byte();
    const before = binary.subarray(0, reader.at);
    const content = reader.sized();
    if (id === SECTIONS[name])
      return Buffer.concat([before, sized(change(new Reader(content))), binary.subarray(reader.at)]);
  }
  throw new Error(`the binary has no ${name} section`);
}
