import type { RE2JS } from "re2js";
import { Fault } from "../../sdk/fault.ts";

/** Each regular expression of an input, compiled, or Go's reason why it cannot be. */
export type Regexps = ReadonlyMap<string, RE2JS | string>;

/** The engine is loaded only for an input that has a regular expression, because it slows a cold start. */
export async function compileRegexps(sources: readonly string[]): Promise<Regexps> {
  const compiled = new Map<string, RE2JS | string>();
  if (sources.length === 0) return compiled;
  const engine = await import("re2js");
  for (const source of new Set(sources)) {
    try {
      compiled.set(source, engine.RE2JS.compile(withoutRepeatedNames(source)));
    } catch (error) {
      if (!(error instanceof engine.RE2JSException)) throw error;
      compiled.set(source, error.message.replace(/at end of expression$/, "$&: ``"));
    }
  }
  return compiled;
}

/** Go lets two groups share a name, and re2js does not. Groups are only ever read by number here. */
function withoutRepeatedNames(source: string): string {
  const seen = new Set<string>();
  return source.replace(/\\Q.*?(?:\\E|$)|\\.|\(\?P?<(\w+)>/gs, (text: string, name: string | undefined) => {
    if (name === undefined) return text;
    if (seen.has(name)) return "(";
    seen.add(name);
    return text;
  });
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
