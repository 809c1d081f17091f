const utf8 = new TextEncoder();

/** Writes protobuf from the end to the start, so that each length is known by the time its prefix is written. */
export class BackwardWriter {
  private buffer = new Uint8Array(4096);
  private view = new DataView(this.buffer.buffer);
  length = 0;

  /** Makes room for `count` more bytes in front, and says where they start. */
  private claim(count: number): number {
    if (this.length + count > this.buffer.length) {
      const grown = new Uint8Array(2 * (this.length + count));
      grown.set(this.since(0), grown.length - this.length);
      this.buffer = grown;
      this.view = new DataView(grown.buffer);
    }
    this.length += count;
    return this.buffer.length - this.length;
  }

  /** A view of what was written since `length` was `mark`. */
  since(mark: number): Uint8Array {
    return this.buffer.subarray(this.buffer.length - this.length, this.buffer.length - mark);
  }

  raw(bytes: Uint8Array): void {
    const at = this.claim(bytes.length);
    this.buffer.set(bytes, at);
  }

  private varint(value: number): void {
    if (value >= 0x80) this.varint(value >>> 7);
    const at = this.claim(1);
    this.buffer[at] = value >= 0x80 ? (value & 0x7f) | 0x80 : value;
  }

  number(field: number, value: number): void {
    this.varint(value);
    this.varint(field << 3);
  }

  double(field: number, value: number): void {
    const at = this.claim(8);
    this.view.setFloat64(at, value, true);
    this.varint((field << 3) | 1);
  }

  /** Makes one field of everything written since `length` was `mark`. */
  wrap(field: number, mark: number): void {
    this.varint(this.length - mark);
    this.varint((field << 3) | 2);
  }

  string(field: number, text: string): void {
    const mark = this.length;
    const at = this.claim(text.length);
    for (let i = 0; i < text.length; i++) {
      const unit = text.charCodeAt(i);
      if (unit >= 0x80) {
        this.length = mark;
        this.raw(utf8.encode(text));
        break;
      }
      this.buffer[at + i] = unit;
    }
    this.wrap(field, mark);
  }
}
