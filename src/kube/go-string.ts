/**
 * A Go string is any bytes. Here a byte that is not valid UTF-8 is the lone surrogate U+DC00 plus the byte, which no
 * valid text contains.
 */
const RAW_BYTE = /[\udc80-\udcff]/u;
const SEQUENCE =
  /[^\x80-\xff]+|[\xc2-\xdf][\x80-\xbf]|(?:\xe0[\xa0-\xbf]|[\xe1-\xec\xee\xef][\x80-\xbf]|\xed[\x80-\x9f])[\x80-\xbf]|(?:\xf0[\x90-\xbf]|[\xf1-\xf3][\x80-\xbf]|\xf4[\x80-\x8f])[\x80-\xbf]{2}|([\x80-\xff])/g;
const PRINTABLE = /^[\p{L}\p{M}\p{N}\p{P}\p{S} ]$/u;
const ESCAPES = new Map(
  Object.entries({ "\x07": "a", "\b": "b", "\f": "f", "\n": "n", "\r": "r", "\t": "t", "\v": "v", "\\": "\\" }),
);

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** Go's `[]byte(text)`. */
export function bytesOf(text: string): Uint8Array {
  if (!RAW_BYTE.test(text)) return encoder.encode(text);
  return Uint8Array.from(
    [...text].flatMap((char) => (RAW_BYTE.test(char) ? [char.charCodeAt(0) & 0xff] : [...encoder.encode(char)])),
  );
}

/** Go's `string(bytes)`. */
export function textOf(bytes: Uint8Array): string {
  const text = decoder.decode(bytes);
  if (!text.includes("\ufffd")) return text;
  return latin1(bytes).replace(SEQUENCE, (sequence: string, raw: string | undefined, at: number) =>
    raw === undefined
      ? decoder.decode(bytes.subarray(at, at + sequence.length))
      : String.fromCharCode(0xdc00 + raw.charCodeAt(0)),
  );
}

/** One character for each byte. */
export function latin1(bytes: Uint8Array): string {
  let text = "";
  for (let at = 0; at < bytes.length; at += 8192) text += String.fromCharCode(...bytes.subarray(at, at + 8192));
  return text;
}

/** Each invalid byte as U+FFFD, which is what Go's JSON and its loops over runes make of it. */
export function validText(text: string): string {
  return text.replace(/[\ud800-\udfff]/gu, "\ufffd");
}

export function isPrintable(char: string): boolean {
  return PRINTABLE.test(char);
}

/** Go's `%q`. With `asciiOnly`, `%+q`. */
export function quote(text: string, mark: '"' | "'" = '"', asciiOnly = false): string {
  return mark + text.replace(/[^ !#-&(-[\]-~]/gu, (char) => escaped(char, mark, asciiOnly)) + mark;
}

function escaped(char: string, mark: string, asciiOnly: boolean): string {
  const code = char.codePointAt(0) ?? 0;
  const short = char === mark ? mark : ESCAPES.get(char);
  if (short) return `\\${short}`;
  if (isPrintable(char) && (code < 0x80 || !asciiOnly)) return char;
  if (code < 0x80 || RAW_BYTE.test(char)) return `\\x${(code & 0xff).toString(16).padStart(2, "0")}`;
  return code < 0x10000 ? `\\u${code.toString(16).padStart(4, "0")}` : `\\U${code.toString(16).padStart(8, "0")}`;
}
