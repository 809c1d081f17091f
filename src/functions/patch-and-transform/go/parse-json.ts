import { bytesOf, quote, validText } from "../../../kube/go-string.ts";
import { type Json, type JsonObject, setOwn } from "../../../kube/json.ts";
import { LIMITS } from "../../../kube/limits.ts";
import { Fault } from "../../sdk/fault.ts";

const LITERALS = new Map<string, Json>([
  ["t", true],
  ["f", false],
  ["n", null],
]);

/** `JSON.parse` with the messages of Go's `json.Unmarshal`. */
export function parseJson(text: string): Json {
  return new Reader(text).document();
}

class Reader {
  private readonly text: string;
  private at = 0;
  private overflow: string | undefined;

  constructor(text: string) {
    this.text = text;
  }

  document(): Json {
    const value = this.value(0);
    if (this.peek() !== undefined) throw this.unexpected("after top-level value");
    if (this.overflow) throw new Fault(`json: cannot unmarshal number ${this.overflow} into Go value of type float64`);
    return value;
  }

  private value(depth: number): Json {
    if (depth > LIMITS.nestingLevels)
      throw new Fault(`JSON is deeper than the limit of ${LIMITS.nestingLevels} levels`);
    const first = this.peek() ?? "";
    if (this.accept("{")) return this.object(depth);
    if (this.accept("[")) return this.list(depth);
    if (first === '"') return this.string();
    if (/[-\d]/.test(first)) return this.number();
    const literal = LITERALS.get(first);
    if (literal === undefined) throw this.unexpected("looking for beginning of value");
    for (const letter of String(literal)) {
      if (this.text[this.at] !== letter) throw this.cut(`in literal ${literal} (expecting '${letter}')`);
      this.at++;
    }
    return literal;
  }

  private object(depth: number): JsonObject {
    const object: JsonObject = {};
    if (this.accept("}")) return object;
    do {
      if (this.peek() !== '"') throw this.unexpected("looking for beginning of object key string");
      const key = this.string();
      if (!this.accept(":")) throw this.unexpected("after object key");
      setOwn(object, key, this.value(depth + 1));
    } while (this.accept(","));
    if (!this.accept("}")) throw this.unexpected("after object key:value pair");
    return object;
  }

  private list(depth: number): Json[] {
    const list: Json[] = [];
    if (this.accept("]")) return list;
    do list.push(this.value(depth + 1));
    while (this.accept(","));
    if (!this.accept("]")) throw this.unexpected("after array element");
    return list;
  }

  private string(): string {
    const start = this.at++;
    for (;;) {
      this.skip(/[ !#-[\]-\uffff]*/y);
      if (this.skip(/"/y)) return validText(String(JSON.parse(this.text.slice(start, this.at))));
      if (!this.skip(/\\/y)) throw this.unexpected("in string literal");
      if (this.skip(/["\\/bfnrt]|u[\da-fA-F]{4}/y)) continue;
      throw this.cut(this.skip(/u[\da-fA-F]*/y) ? "in \\u hexadecimal character escape" : "in string escape code");
    }
  }

  private number(): number {
    const start = this.at;
    this.skip(/-/y);
    if (!this.skip(/0|\d+/y)) throw this.cut("in numeric literal");
    if (this.skip(/\./y) && !this.skip(/\d+/y)) throw this.cut("after decimal point in numeric literal");
    if (this.skip(/[eE][-+]?/y) && !this.skip(/\d+/y)) throw this.cut("in exponent of numeric literal");
    const written = this.text.slice(start, this.at);
    if (!Number.isFinite(Number(written))) this.overflow ??= written;
    return Number(written);
  }

  private peek(): string | undefined {
    this.skip(/[ \t\r\n]*/y);
    return this.text[this.at];
  }

  private accept(mark: string): boolean {
    if (this.peek() !== mark) return false;
    this.at++;
    return true;
  }

  private skip(pattern: RegExp): boolean {
    pattern.lastIndex = this.at;
    if (!pattern.test(this.text)) return false;
    this.at = pattern.lastIndex;
    return true;
  }

  private unexpected(where: string): Fault {
    return this.at < this.text.length ? this.cut(where) : new Fault("unexpected end of JSON input");
  }

  /** Go names the first byte, and takes the end of the text within a token for a space. */
  private cut(where: string): Fault {
    const [byte = 0x20] = bytesOf(this.text.slice(this.at, this.at + 2));
    return new Fault(`invalid character ${quote(String.fromCharCode(byte), "'")} ${where}`);
  }
}
