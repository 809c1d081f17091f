import { bytesOf, latin1 } from "./go-string.ts";

/** Standard base64 with padding. Text is encoded as UTF-8. */
export function encodeBase64(data: Uint8Array | string): string {
  return btoa(latin1(typeof data === "string" ? bytesOf(data) : data));
}

/** Go's `base64.StdEncoding.DecodeString`: padding is required, and only line breaks are skipped. */
export function decodeBase64(
  text: string,
): { readonly bytes: Uint8Array; readonly error?: undefined } | { readonly bytes?: undefined; readonly error: string } {
  const fault = firstFault(text);
  if (fault !== undefined) return { error: `illegal base64 data at input byte ${fault}` };
  return { bytes: Uint8Array.from(atob(text), (char) => char.charCodeAt(0)) };
}

function firstFault(text: string): number | undefined {
  const stop = text.search(/[^A-Za-z0-9+/\r\n]/);
  const pending = (stop < 0 ? text : text.slice(0, stop)).replace(/[\r\n]/g, "").length % 4;
  if (stop < 0) return pending === 0 ? undefined : text.length - pending;
  if (text[stop] !== "=" || pending < 2) return stop;
  let at = pastLineBreaks(text, stop + 1);
  if (pending === 2) {
    if (at === text.length) return at;
    if (text[at] !== "=") return at - 1;
    at = pastLineBreaks(text, at + 1);
  }
  return at < text.length ? at : undefined;
}

function pastLineBreaks(text: string, from: number): number {
  let at = from;
  while (text[at] === "\r" || text[at] === "\n") at++;
  return at;
}
