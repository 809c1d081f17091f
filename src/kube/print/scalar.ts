import { LINE_BREAK, styleOf, UNPRINTABLE } from "./scalar-style.ts";

const WIDTH = 80;

const ESCAPES: ReadonlyMap<string, string> = new Map(
  [...'\0\x07\b\t\n\v\f\r\x1b"\\\x85\xa0\u2028\u2029'].map((character, i) => [character, '0abtnvfre"\\N_LP'.charAt(i)]),
);

function escaped(character: string): string {
  const short = ESCAPES.get(character);
  if (short !== undefined) return `\\${short}`;
  const point = character.codePointAt(0) ?? 0;
  const [letter, width] = point <= 0xff ? ["x", 2] : point <= 0xffff ? ["u", 4] : ["U", 8];
  return `\\${letter}${point.toString(16).toUpperCase().padStart(width, "0")}`;
}

/** A line is broken at the first lone space past column 80, so lines run a word over. */
function unescaped(text: string, quote: string, start: number, indent: number): string {
  if (start + text.length < WIDTH && !LINE_BREAK.test(text)) return quote ? `'${text.replaceAll("'", "''")}'` : text;
  let out = quote;
  let column = start + quote.length;
  for (let i = 0; i < text.length; i++) {
    const character = text.charAt(i);
    const lone = character === " " && i > 0 && i < text.length - 1 && text[i - 1] !== " " && text[i + 1] !== " ";
    if (lone && column > WIDTH) {
      out += `\n${" ".repeat(indent)}`;
      column = indent;
    } else if (character === "\u2028" || character === "\u2029") {
      out += character;
      column = 0;
    } else {
      const written = " ".repeat(column === 0 && i > 0 ? indent : 0) + (quote && character === "'" ? "''" : character);
      out += written;
      column += written.length;
    }
  }
  return out + quote;
}

function doubleQuoted(text: string, start: number, indent: number): string {
  const characters = [...text];
  // go-yaml looks for a byte order mark only at the start, and then escapes every character.
  const escapeAll = text.startsWith("\ufeff");
  let out = '"';
  let column = start + 1;
  for (const [i, character] of characters.entries()) {
    let written = character;
    if (escapeAll || UNPRINTABLE.test(character) || LINE_BREAK.test(character) || '"\\'.includes(character)) {
      written = escaped(character);
    } else if (character === " " && column > WIDTH && i > 0 && i < characters.length - 1 && characters[i - 1] !== " ") {
      out += "\n";
      column = 0;
      written = " ".repeat(indent) + (characters[i + 1] === " " ? "\\" : "");
    }
    out += written;
    column += written.length;
  }
  return `${out}"`;
}

function literal(text: string, indent: number): string {
  const endsInBreak = (back: number): boolean => LINE_BREAK.test(text.at(-back) ?? "\n");
  const hint = /^[ \n\u2028\u2029]/.test(text) ? "2" : "";
  const chomp = !endsInBreak(1) ? "-" : endsInBreak(2) ? "+" : "";
  const body = text.replace(/[^\n\u2028\u2029]+/g, (line) => " ".repeat(indent) + line);
  return `|${hint}${chomp}\n${body}${endsInBreak(1) ? "" : "\n"}`;
}

/** A string that starts at `column`, with further lines at `indent`. It includes the final line break. */
export function stringLines(text: string, column: number, indent: number): string {
  const style = styleOf(text);
  if (style === "literal") return literal(text, indent);
  if (style === "double") return `${doubleQuoted(text, column, indent)}\n`;
  return `${unescaped(text, style === "single" ? "'" : "", column, indent)}\n`;
}

/** A key on one line, or undefined for one that needs the `?` form. */
export function simpleKey(key: string): string | undefined {
  if (LINE_BREAK.test(key) || (key.length > 32 && new TextEncoder().encode(key).length > 128)) return undefined;
  return stringLines(key, Number.NEGATIVE_INFINITY, 0).slice(0, -1);
}
