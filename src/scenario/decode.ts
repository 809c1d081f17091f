import { LIMITS } from "../kube/limits.ts";
import { InputError } from "../kube/source.ts";
import { TOO_MANY_BYTES } from "./size.ts";

/** Without a byte order mark, UTF-16 shows by the zero beside each ASCII character. */
function encodingOf(bytes: Uint8Array): string {
  const [a, b, c, d] = bytes;
  if ((a === 0xff && b === 0xfe) || (a !== 0 && b === 0 && c !== 0 && d === 0)) return "utf-16le";
  if ((a === 0xfe && b === 0xff) || (a === 0 && b !== 0 && c === 0 && d !== 0)) return "utf-16be";
  return "utf-8";
}

function decode(bytes: Uint8Array, encoding: string): string | undefined {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

// Node 20 decodes Windows-1252 as Latin-1, which differs in these 32 bytes.
const WINDOWS_1252 = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";

/** Windows' "ANSI". Its accents stand among ASCII letters, whereas other code pages and binary data have long runs. */
function decodeAnsi(bytes: Uint8Array): string | undefined {
  const text = decode(bytes, "latin1")?.replace(/[\x80-\x9f]/g, (c) => WINDOWS_1252.charAt(c.charCodeAt(0) - 0x80));
  return text === undefined || /\P{ASCII}{4}|[^\P{Cc}\t\n\r]|[ÃÂ][\xa0-\xbf]/u.test(text) ? undefined : text;
}

/** The text of a file saved as UTF-8, UTF-16 or Windows-1252, without its byte order mark. Throws an InputError. */
export function decodeFile(bytes: Uint8Array, path?: string): string {
  const refuse = (message: string): InputError =>
    new InputError(message, path === undefined ? undefined : { file: path, line: 1 });
  const encoding = encodingOf(bytes);
  if (bytes.length > LIMITS.scenarioBytes * (encoding === "utf-8" ? 1 : 2) + 3) throw refuse(TOO_MANY_BYTES);
  const text = decode(bytes, encoding) ?? (encoding === "utf-8" ? decodeAnsi(bytes) : undefined);
  if (text !== undefined && !text.includes("\0")) return text;
  throw refuse(
    bytes.includes(0) ? "this is a binary file, not text" : "this is not text in a known encoding; save it as UTF-8",
  );
}
