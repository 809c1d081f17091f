import { create } from "@bufbuild/protobuf";
import { getString } from "../../../kube/field-path/access.ts";
import { quote } from "../../../kube/go-string.ts";
import { type JsonObject, own, type Path, setOwn } from "../../../kube/json.ts";
import type { Locator } from "../../../kube/source.ts";
import {
  MatchLabelsSchema,
  type Requirements,
  RequirementsSchema,
  type ResourceSelector,
  ResourceSelectorSchema,
  type RunFunctionRequest,
} from "../../../protocol/messages.ts";
import type { Definition, Notes, RequirementRead } from "../../../trace/notes.ts";
import { dereference, Fault, within } from "../fault.ts";
import type { LabelMatcher, Source } from "./schema.ts";

/** One entry of the input's list. */
export interface Lookup<Entry extends Source = Source> {
  readonly key: string;
  readonly path: Path;
  readonly source: Entry;
  readonly target: { readonly apiVersion?: string; readonly kind?: string; readonly namespace?: string };
}

/** Gives a label matcher's field, or throws what the function does without it. */
export type MatcherField = (matcher: LabelMatcher, field: "value" | "valueFromFieldPath") => string;

type Match = ResourceSelector["match"] | { readonly case: "dropped"; readonly why: string };

export function buildRequirements(
  lookups: readonly Lookup[],
  request: RunFunctionRequest,
  input: Locator,
  fieldOf: MatcherField,
): { readonly requirements: Requirements; readonly notes: Notes } {
  const xr = request.observed?.composite?.resource ?? {};
  const requirements = create(RequirementsSchema);
  const asked = new Map<string, Definition>();
  const reads: RequirementRead[] = [];
  const ignored: NonNullable<Notes["ignored"]>[number][] = [];
  for (const { key, path, source, target } of lookups) {
    const match = within("", path, () => matchOf(source, xr, fieldOf));
    const definition = { name: key, range: input.locate(path) };
    reads.push({ ...definition, field: "resources", ...(match.case === "dropped" && { why: match.why }) });
    if (match.case === "dropped") continue;
    const earlier = asked.get(key);
    if (earlier) ignored.push({ message: `A later lookup into ${quote(key)} replaces this one`, range: earlier.range });
    asked.set(key, definition);
    setOwn(requirements.resources, key, { ...create(ResourceSelectorSchema, target), match });
  }
  return { requirements, notes: { requirements: [...asked.values()], reads, ...(ignored.length > 0 && { ignored }) } };
}

function matchOf(source: Source, xr: JsonObject, fieldOf: MatcherField): Match {
  const type = source.type || "Reference";
  if (type === "Reference") return { case: "matchName", value: dereference(source.ref, ["ref"]).name ?? "" };
  if (type !== "Selector") return { case: "dropped", why: `its type ${quote(type)} is neither Reference nor Selector` };
  const value = create(MatchLabelsSchema);
  const dropped: string[] = [];
  for (const [index, matcher] of (dereference(source.selector, ["selector"]).matchLabels ?? []).entries()) {
    const label = within("", ["selector", "matchLabels", index], () => labelOf(matcher, xr, fieldOf));
    if (typeof label === "string") setOwn(value.labels, matcher.key ?? "", label);
    else dropped.push(label.why);
  }
  if (Object.keys(value.labels).length > 0) return { case: "matchLabels", value };
  const cause = dropped.length > 0 ? `lost all its labels (${dropped.join("; ")})` : "has no labels";
  return { case: "dropped", why: `its selector ${cause}, and the function drops an empty selector` };
}

function labelOf(matcher: LabelMatcher, xr: JsonObject, fieldOf: MatcherField): string | { readonly why: string } {
  const type = matcher.type || "FromCompositeFieldPath";
  if (type === "Value") return fieldOf(matcher, "value");
  if (type !== "FromCompositeFieldPath") return { why: `unknown type ${quote(type)}` };
  const path = fieldOf(matcher, "valueFromFieldPath");
  const found = getString(xr, path);
  if (found.error === undefined) return found.value;
  if (matcher.fromFieldPathPolicy === "Optional") return { why: found.error };
  throw new Fault(`cannot get value from field path ${quote(path)}: ${found.error}`, ["valueFromFieldPath"]);
}

export function hasDeliveries(request: RunFunctionRequest): boolean {
  return Object.keys(request.requiredResources).length > 0;
}

/** Undefined when the key was not delivered, which is not the same as delivered with no objects. */
export function delivered(request: RunFunctionRequest, key: string): JsonObject[] | undefined {
  return own(request.requiredResources, key)?.items.map(({ resource }) => resource ?? {});
}
