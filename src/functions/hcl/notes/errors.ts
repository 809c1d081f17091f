import type { SourceRange } from "../../../kube/source.ts";
import type { SourceError } from "../../../trace/notes.ts";
import type { Failure } from "../failure.ts";
import type { Diagnostic } from "../language/messages.ts";
import type { Variables } from "../variables.ts";
import { readsOf } from "./reads.ts";
import type { SourceMap } from "./source-map.ts";

const LONGEST_DETAIL = 400;
const UNKNOWN_FUNCTION = /no function named "([^"]+)"/;
const NOT_A_STRING = /was not an? string/;

/** An error deep in recursion is wrapped once per level, and only its end says anything. */
export function plainly({ summary, detail }: Diagnostic): string {
  const wrapper = 'Call to function "invoke" failed: ';
  const isDeep = detail.length > LONGEST_DETAIL && detail.startsWith(wrapper);
  const brief = isDeep ? detail.slice(detail.lastIndexOf(wrapper)).replace(/\.+$/, ".") : detail;
  return brief ? `${summary}: ${brief}` : summary;
}

/** One error for each place, starting with the one that explains the rest. */
export function errorNotes(
  failure: Failure,
  variables: Variables,
  map: SourceMap,
  fallback: SourceRange,
): SourceError[] {
  const isUnparsed = failure.kind === "syntax" || failure.kind === "input";
  // After its first error, the parser reports the damage that recovering did.
  const faults = isUnparsed ? failure.faults.slice(0, 1) : failure.faults;
  const causes = faults.flatMap((fault) => readsOf(fault.causes?.paths ?? [], variables, fault.causes?.self));
  const errors = new Map<string, SourceError>();
  for (const fault of faults.toSorted((a, b) => Number(!a.explanation) - Number(!b.explanation))) {
    const range = map.locate(fault.at ?? fault.subject);
    const place = range ? `${range.file}:${range.line}` : "";
    if (errors.has(place) || (!range && faults.length > 1)) continue;
    const message = fault.explanation ?? plainly(fault);
    const unknownFunction = faults.map(({ detail }) => UNKNOWN_FUNCTION.exec(detail)?.[1]).find(Boolean);
    errors.set(place, {
      message,
      range: range ?? fallback,
      ...(isUnparsed && { unparsed: true }),
      ...(errors.size === 0 && causes.length > 0 && { causes }),
      ...(unknownFunction && { unknownFunction }),
      ...(NOT_A_STRING.test(fault.summary) && { wantsString: true }),
    });
  }
  return errors.size > 0 ? [...errors.values()] : [{ message: failure.message, range: fallback }];
}
