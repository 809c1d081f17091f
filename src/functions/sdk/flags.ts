import { parseDuration } from "../../kube/duration.ts";
import type { RunFunctionResponse } from "../../protocol/messages.ts";
import { setTtl } from "./response.ts";

/** The value of a server flag, written `--name=value` or `--name value`. The last one wins. */
export function flagValue(flags: readonly string[] | undefined, name: string): string | undefined {
  const values = (flags ?? []).map((flag, index) => {
    if (flag === `--${name}`) return flags?.[index + 1];
    return flag.startsWith(`--${name}=`) ? flag.slice(name.length + 3) : undefined;
  });
  return values.findLast((value) => value !== undefined);
}

/** Replaces the default TTL with that of the `--ttl` flag. */
export function applyTtlFlag(response: RunFunctionResponse, flags: readonly string[] | undefined): void {
  const { nanoseconds } = parseDuration(flagValue(flags, "ttl") ?? "");
  if (nanoseconds !== undefined) setTtl(response, nanoseconds);
}
