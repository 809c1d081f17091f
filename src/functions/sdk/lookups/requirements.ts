import { create } from "@bufbuild/protobuf";
import { getString } from "../../../kube/field-path/access.ts";
import { quote } from "../../../kube/go-string.ts";
import { type JsonObject, own, type Path, setOwn } from "../../../kube/json.ts";
import type { Locator, SourceRange } from "../../../kube/source.ts";
import {
  MatchLabelsSchema,
  type Requirements,
  RequirementsSchema,
  type ResourceSelector,
  ResourceSelectorSchema,
  type RunFunctionRequest,
} from "../../../protocol/messages.ts";
import type { Ignored, Notes, Read, RequirementDefinition, RequirementRead } from "../../../trace/notes.ts";
import { dereference, Fault, type FaultDetails, within } from "../fault.ts";
import { readsOfFieldPath } from "../reads.ts";
import type { LabelMatcher, Source } from "./schema.ts";

const XR: Read = { from: "xr", path: [] };

/** One entry of the input's list. */
export interface Lookup<Entry extends Source = Source> {
  readonly key: string;
  readonly path: Path;
  readonly source: Entry;
  readonly target: { readonly apiVersion?: string; readonly kind?: string; readonly namespace?: string };
}

/** Gives a label matcher's field, or throws what the function does without it. */
export type MatcherField = (matcher: LabelMatcher, field: "value" | "valueFromFieldPath") => string;

interface Dropped {
  readonly why: string;
  readonly optional?: true;
}

type Match = ResourceSelector["match"] | (Dropped & { readonly case: "dropped" });

export function buildRequirements(
  lookups: readonly Lookup[],
  request: RunFunctionRequest,
  input: Locator,
  fieldOf: MatcherField,
): { readonly requirements: Requirements; readonly notes: Notes } {
  const xr = request.observed?.composite?.resource ?? {};
  const requirements = create(RequirementsSchema);
  const asked = new Map<string, RequirementDefinition>();
  const reads: RequirementRead[] = [];
  const ignored: Ignored[] = [];
  for (const { key, path, source, target } of lookups) {
    const match = within("", path, () => matchOf(source, xr, fieldOf));
    const definition = { name: key, range: input.locate(path) };
    reads.push({
      ...definition,
      field: "resources",
      declared: true,
      ...(match.case === "dropped" && { why: match.why, optional: match.optional }),
    });
    if (match.case === "dropped") continue;
    const earlier = asked.get(key);
    if (earlier) ignored.push({ message: `A later lookup into ${quote(key)} replaces this one`, range: earlier.range });
    asked.set(key, { ...definition, fields: fieldsOf(source, path, input) });
    setOwn(requirements.resources, key, { ...create(ResourceSelectorSchema, target), match });
  }
  return { requirements, notes: { requirements: [...asked.values()], reads, ...(ignored.length > 0 && { ignored }) } };
}

function fieldsOf({ selector }: Source, path: Path, input: Locator): RequirementDefinition["fields"] {
  const at = (...rest: Path): SourceRange => input.locate([...path, ...rest]);
  return [
    ...["apiVersion", "kind", "namespace"].map((field) => ({ path: [field], range: at(field), reads: [] })),
    { path: ["matchName"], range: at("ref", "name"), reads: [] },
    ...(selector?.matchLabels ?? []).map(({ key = "", type, valueFromFieldPath = "" }, index) => ({
      path: ["matchLabels", key],
      range: at("selector", "matchLabels", index),
      reads: type === "Value" ? [] : readsOfFieldPath(XR, valueFromFieldPath),
    })),
  ];
}

function matchOf(source: Source, xr: JsonObject, fieldOf: MatcherField): Match {
  const type = source.type || "Reference";
  if (type === "Reference") return { case: "matchName", value: dereference(source.ref, ["ref"]).name ?? "" };
  if (type !== "Selector") return { case: "dropped", why: `its type ${quote(type)} is neither Reference nor Selector` };
  const value = create(MatchLabelsSchema);
  const dropped: Dropped[] = [];
  for (const [index, matcher] of (dereference(source.selector, ["selector"]).matchLabels ?? []).entries()) {
    const label = within("", ["selector", "matchLabels", index], () => labelOf(matcher, xr, fieldOf));
    if (typeof label === "string") setOwn(value.labels, matcher.key ?? "", label);
    else dropped.push(label);
  }
  if (Object.keys(value.labels).length > 0) return { case: "matchLabels", value };
  const cause =
    dropped.length > 0 ? `lost all its labels (${dropped.map(({ why }) => why).join("; ")})` : "has no labels";
  return {
    case: "dropped",
    why: `its selector ${cause}, and the function drops an empty selector`,
    ...(dropped.some(({ optional }) => optional) && { optional: true }),
  };
}

function labelOf(matcher: LabelMatcher, xr: JsonObject, fieldOf: MatcherField): string | Dropped {
  const type = matcher.type || "FromCompositeFieldPath";
  if (type === "Value") return fieldOf(matcher, "value");
  if (type !== "FromCompositeFieldPath") return { why: `unknown type ${quote(type)}` };
  const path = fieldOf(matcher, "valueFromFieldPath");
  const found = getString(xr, path);
  if (found.error === undefined) return found.value;
  if (matcher.fromFieldPathPolicy === "Optional") return { why: found.error, ...(found.missing && { optional: true }) };
  throw new Fault(`cannot get value from field path ${quote(path)}: ${found.error}`, ["valueFromFieldPath"]).explained({
    causes: readsOfFieldPath(XR, path),
  });
}

export function hasDeliveries(request: RunFunctionRequest): boolean {
  return Object.keys(request.requiredResources).length > 0;
}

export const NOT_FOR_SELECTORS = "The policy resolution: Optional covers references and not selectors";

/** For a lookup that found too few objects. */
export function tooFew(key: string, found: readonly JsonObject[]): FaultDetails {
  return { causes: [{ from: "lookup", name: key, path: [found.length] }] };
}

/** Undefined when the key was not delivered, which is not the same as delivered with no objects. */
export function delivered(request: RunFunctionRequest, key: string): JsonObject[] | undefined {
  return own(request.requiredResources, key)?.items.map(({ resource }) => resource ?? {});
}
