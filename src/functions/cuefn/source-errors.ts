import { type Json, type Path, valueAt } from "../../kube/json.ts";
import type { SourceDocument, SourceRange } from "../../kube/source.ts";
import type { Read, SourceError } from "../../trace/notes.ts";
import { withAdvice } from "./advice.ts";
import type { Fault } from "./binary.ts";
import { contains } from "./outline.ts";
import { readOf } from "./reads.ts";
import type { RenderError } from "./render.ts";
import { tellingFaults } from "./summary.ts";

const MOST_ERRORS = 20;
const WANTS_A_STRING = /mismatched types (?:(?:bool|int|float) and string|string and (?:bool|int|float))/;
const IMPORT_CHAIN = /^(?:import failed: (?:\S+:\d+:\d+: )?)+/;

interface Circumstances {
  /** For a fault that CUE cannot place. */
  readonly fallback: SourceRange | undefined;
  /** The XR as the user wrote it. */
  readonly xr: SourceDocument | undefined;
  /** Whether the module built. */
  readonly built: boolean;
  readonly seededEmpty: readonly string[];
}

/** One error for each path and place, on the user's own line. */
export function sourceErrors(
  { message, failure }: RenderError,
  { fallback, xr, built, seededEmpty }: Circumstances,
): SourceError[] {
  const grouped = new Map<string, { messages: Set<string>; range: SourceRange | undefined; causes: Read[] }>();
  const add = (key: string, text: string, range: SourceRange | undefined, causes: readonly Path[] = []): void => {
    const group = grouped.get(key) ?? { messages: new Set(), range, causes: [] };
    group.messages.add(text);
    group.causes.push(...causes.map(readOf));
    grouped.set(key, group);
  };
  for (const fault of failure ? tellingFaults(failure) : []) {
    const key = fault.path.join(".") || `${fault.ranges[0]?.file}:${fault.ranges[0]?.line}`;
    const written = built && xr && placeInXr(fault, xr);
    if (written) add(`XR ${key}`, fault.message, written);
    // cuefn reads its requirements before it seeds any, so there no guard cures a missing key.
    const causes =
      fault.path[1] === "requirements"
        ? fault.causes?.filter(([field]) => field !== "requiredResources")
        : fault.causes;
    add(
      key,
      withAdvice(fault.message.replace(IMPORT_CHAIN, ""), seededEmpty),
      placeInModule(fault) ?? fallback,
      causes,
    );
  }
  if (grouped.size === 0) add("", message, fallback);
  return [...grouped.values()].slice(0, MOST_ERRORS).map(({ messages, range, causes }) => ({
    message: [...messages].join("; "),
    ...(range && { range }),
    ...(causes.length > 0 && { causes }),
    ...([...messages].some((text) => WANTS_A_STRING.test(text)) && { wantsString: true }),
    ...(!built && { unparsed: true }),
  }));
}

/** Of the places that CUE names, the one at the faulty field says most: the others are schemas and referenced values. */
function placeInModule({ ranges, declared }: Fault): SourceRange | undefined {
  const innermost = declared.filter((outer) => !declared.some((inner) => inner !== outer && contains(outer, inner)));
  const place = ranges.findLast((range) => innermost.some((field) => contains(field, range))) ?? ranges[0];
  const [field] = innermost;
  return place ?? (field && { file: field.file, line: field.line, column: field.column });
}

function placeInXr({ path: [out, input, ...labels] }: Fault, xr: SourceDocument): SourceRange | undefined {
  if (out !== "out" || input !== "input" || labels[0] !== "spec") return undefined;
  let value: Json | undefined = xr.object;
  const path: Path = labels.map((label) => {
    const segment = Array.isArray(value) ? Number(label) : label.replace(/^"(.*)"$/, "$1");
    value = valueAt(value, segment);
    return segment;
  });
  return value === undefined ? undefined : xr.locate(path);
}
