import { compareBytes } from "../../kube/order.ts";

/** The names that an entry matches, in byte order, or why the entry is not a regular expression. */
export type Matches = readonly string[] | { readonly error: string };

const PLAIN = /^[\w-]*$/;

/** Matches every entry once. The engine for regular expressions is loaded only if an entry is more than a name. */
export async function matchEntries(
  entries: readonly string[],
  names: ReadonlySet<string>,
): Promise<Map<string, Matches>> {
  const matches = new Map<string, Matches>();
  for (const entry of new Set(entries)) {
    matches.set(entry, PLAIN.test(entry) ? [entry].filter((name) => names.has(name)) : await search(entry, names));
  }
  return matches;
}

async function search(entry: string, names: ReadonlySet<string>): Promise<Matches> {
  const { RE2JS, RE2JSException } = await import("re2js");
  // Upstream adds no group, so `a|b` becomes `^a|b$`.
  const anchored = entry.startsWith("^") || entry.endsWith("$") ? entry : `^${entry}$`;
  try {
    const pattern = RE2JS.compile(anchored);
    return [...names].filter((name) => pattern.matcher(name).find()).sort(compareBytes);
  } catch (cause) {
    if (!(cause instanceof RE2JSException)) throw cause;
    return { error: `cannot compile regex ${entry}: ${cause.message}` };
  }
}
