import { LRUCache } from "lru-cache";
import type { RE2JS } from "re2js";
import { Fault } from "./fault.ts";

/** Each regular expression of an input, compiled, or Go's reason why it cannot be. */
export type Regexps = ReadonlyMap<string, RE2JS | string>;

/** Kept between runs, because most edits change no regular expression. */
const recent = new LRUCache<string, RE2JS | string>({ max: 200 });

export async function compileRegexps(sources: readonly string[]): Promise<Regexps> {
  const compiled = new Map<string, RE2JS | string>();
  for (const source of sources) {
    const regexp = recent.get(source) ?? (await compile(source));
    recent.set(source, regexp);
    compiled.set(source, regexp);
  }
  return compiled;
}

/** The engine is loaded only for an input that has a regular expression, because it slows a cold start. */
async function compile(source: string): Promise<RE2JS | string> {
  const engine = await import("re2js");
  try {
    return engine.RE2JS.compile(withoutRepeatedNames(source));
  } catch (error) {
    if (!(error instanceof engine.RE2JSException)) throw error;
    return error.message.replace(/at end of expression$/, "$&: ``");
  }
}

/** Go lets two groups share a name, and re2js does not. A map made from Go's names keeps the last. */
function withoutRepeatedNames(source: string): string {
  const tokens = /\\Q.*?(?:\\E|$)|\\.|\(\?P?<(\w+)>/gs;
  const last = new Map([...source.matchAll(tokens)].map((match) => [match[1], match.index]));
  return source.replace(tokens, (text: string, name: string | undefined, at: number) =>
    name === undefined || last.get(name) === at ? text : "(",
  );
}

export function regexpOf(regexps: Regexps, source: string): RE2JS {
  const compiled = regexps.get(source);
  if (compiled === undefined) throw new Error(`The regular expression ${source} was not compiled with its input`);
  if (typeof compiled === "string") throw new Fault(compiled);
  return compiled;
}

/** Go's `FindStringSubmatch`: no groups without a match, and an empty one for a group that took no part. */
export function submatches(regexp: RE2JS, text: string): string[] {
  const matcher = regexp.matcher(text);
  if (!matcher.find()) return [];
  return Array.from({ length: matcher.groupCount() + 1 }, (_, group) => matcher.group(group) ?? "");
}
