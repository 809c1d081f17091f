import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { InputError } from "../kube/source.ts";

const NOT_TEXT = "this is a binary file, or text in another encoding; save it as UTF-8";

/** A file's text, in the encoding of its byte order mark or else UTF-8. Throws an InputError. */
export function decodeFile(bytes: Uint8Array, path?: string): string {
  let text: string | undefined;
  try {
    text = new TextDecoder(getBOMEncoding(bytes) ?? "utf-8", { fatal: true }).decode(bytes);
  } catch {
    text = undefined;
  }
  if (text !== undefined && !text.includes("\0")) return text;
  throw new InputError(NOT_TEXT, path === undefined ? undefined : { file: path, line: 1 });
}
