import { createHash } from "node:crypto";
import { realpathSync } from "node:fs";

/** Tells a folder from another of the same name, across restarts, without showing the page where it is. */
export function folderId(folder: string): string {
  return createHash("sha256").update(realpathSync(folder)).digest("base64url").slice(0, 22);
}
