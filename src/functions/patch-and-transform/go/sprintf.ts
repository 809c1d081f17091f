import { type GoValue, goTypeOf, printValue } from "../../sdk/go-value.ts";
import { printOperand } from "./print-operand.ts";

const LARGEST_WIDTH = 1_000_000;

/** Go's `fmt.Sprintf`. A bad format is never an error: markers such as `%!s(MISSING)` end up in the text. */
export function sprintf(format: string, operands: readonly GoValue[]): string {
  return new Printer(format, operands).print();
}

class Printer {
  private readonly format: string;
  private readonly operands: readonly GoValue[];
  private output = "";
  private at = 0;
  private next = 0;
  private reordered = false;
  private badIndex = false;

  constructor(format: string, operands: readonly GoValue[]) {
    this.format = format;
    this.operands = operands;
  }

  print(): string {
    for (;;) {
      this.output += this.take(/[^%]*/y);
      if (this.take(/%/y) === "") break;
      this.directive();
    }
    const extra = this.reordered ? [] : this.operands.slice(this.next);
    if (extra.length === 0) return this.output;
    const listed = extra.map((value) => (value === null ? "<nil>" : `${goTypeOf(value)}=${printValue(value)}`));
    return `${this.output}%!(EXTRA ${listed.join(", ")})`;
  }

  private directive(): void {
    this.badIndex = false;
    let flags = this.take(/[-+# 0]*/y);
    let indexed = this.index();
    let width: number | undefined;
    if (this.take(/\*/y)) {
      width = this.numberOperand();
      if (width === undefined) this.output += "%!(BADWIDTH)";
      else if (width < 0) [width, flags] = [-width, `${flags}-`];
      indexed = false;
    } else {
      width = this.number();
      if (indexed && width !== undefined) this.badIndex = true;
    }
    let precision: number | undefined;
    if (this.take(/\.(?=.)/sy)) {
      if (indexed) this.badIndex = true;
      indexed = this.index();
      if (this.take(/\*/y)) {
        precision = this.numberOperand();
        if (precision === undefined || precision < 0) {
          precision = undefined;
          this.output += "%!(BADPREC)";
        }
        indexed = false;
      } else precision = this.number() ?? 0;
    }
    if (!indexed) this.index();
    this.output += this.verb(flags, width, precision);
  }

  private verb(flags: string, width: number | undefined, precision: number | undefined): string {
    const verb = this.take(/./suy);
    if (verb === "") return "%!(NOVERB)";
    if (verb === "%") return "%";
    if (this.badIndex) return `%!${verb}(BADINDEX)`;
    const operand = this.operands[this.next];
    if (operand === undefined) return `%!${verb}(MISSING)`;
    this.next++;
    const general = verb === "v" || verb === "w";
    return printOperand(operand, {
      verb,
      width,
      precision,
      minus: flags.includes("-"),
      space: flags.includes(" "),
      zero: flags.includes("0"),
      plus: flags.includes("+") && !general,
      sharp: flags.includes("#") && !general,
      goSyntax: flags.includes("#") && general,
    });
  }

  /** Reads `[n]`, and says whether a well-formed one was there, in range or not. */
  private index(): boolean {
    const text = this.take(/\[(?=..)[^\]]*\]|\[/sy);
    if (text === "") return false;
    this.reordered = true;
    const position = /^\[\d+\]$/.test(text) ? bounded(text.slice(1, -1)) : undefined;
    if (position !== undefined && position >= 1 && position <= this.operands.length) this.next = position - 1;
    else this.badIndex = true;
    return position !== undefined;
  }

  /** A number that is too long makes Go give up on the rest of the format. */
  private number(): number | undefined {
    const digits = this.take(/\d*/y);
    if (digits === "") return undefined;
    const number = bounded(digits);
    if (number === undefined) this.at = this.format.length;
    return number;
  }

  private numberOperand(): number | undefined {
    const operand = this.operands[this.next];
    if (operand !== undefined) this.next++;
    return typeof operand === "bigint" && Math.abs(Number(operand)) <= LARGEST_WIDTH ? Number(operand) : undefined;
  }

  private take(pattern: RegExp): string {
    pattern.lastIndex = this.at;
    const text = pattern.exec(this.format)?.[0] ?? "";
    this.at += text.length;
    return text;
  }
}

/** Go checks the limit before it adds the last digit. */
function bounded(digits: string): number | undefined {
  return Number(digits.slice(0, -1)) > LARGEST_WIDTH ? undefined : Number(digits);
}
