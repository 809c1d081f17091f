import { join } from "node:path";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** An absolute path, from the top of the project. */
export function fromRoot(...parts: string[]): string {
  return join(ROOT, ...parts);
}
