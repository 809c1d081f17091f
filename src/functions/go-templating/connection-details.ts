import { decodeBase64 } from "../../kube/base64.ts";
import { objectAt } from "../../kube/json.ts";
import type { Draft } from "./draft.ts";
import type { Manifest } from "./output.ts";

export function addConnectionDetails({ connectionDetails, notes }: Draft, manifest: Manifest): void {
  const entries = Object.entries(objectAt(manifest.object, "data") ?? {});
  const ignore = (key: string, message: string): void => {
    notes.ignored.push({ message, range: manifest.locate(["data", key]) });
  };
  const [stray] = entries.find(([, value]) => typeof value !== "string") ?? [];
  if (stray !== undefined) {
    ignore(stray, `Every connection detail in this document is dropped, because "${stray}" is not a string. Quote it.`);
    return;
  }
  for (const [key, value] of entries) {
    const { bytes } = decodeBase64(String(value));
    connectionDetails.set(key, bytes ?? decodeStart(String(value)));
    if (!bytes) ignore(key, `Connection detail "${key}" is not base64, so it comes out garbled. Pipe it to b64enc.`);
  }
}

/** Upstream ignores the decoder's error, and keeps the groups of four characters that came before it. */
function decodeStart(text: string): Uint8Array {
  const joined = text.replace(/[\r\n]/g, "");
  const stop = joined.search(/[^A-Za-z0-9+/]|$/);
  const whole = stop - (stop % 4);
  const withPadding = decodeBase64(joined.slice(0, whole + 4)).bytes;
  return withPadding ?? decodeBase64(joined.slice(0, whole)).bytes ?? new Uint8Array();
}
