import { AVAILABLE, SYNCED } from "../../../crossplane/readiness.ts";
import { annotationOf } from "../../../crossplane/xr.ts";
import { type Condition, withConditions } from "../../../kube/conditions.ts";
import { healthyStatus } from "../../../kube/healthy-status.ts";
import { identityOf } from "../../../kube/identity.ts";
import {
  isObject,
  type Json,
  type JsonObject,
  jsonEqual,
  objectAt,
  own,
  stringAt,
  valueAt,
  withValue,
} from "../../../kube/json.ts";
import { builtInKind } from "../../../kube/kinds.ts";
import { isManaged, type Reference } from "../../../kube/references/fields.ts";
import { subjectOf } from "../../../kube/references/kinds.ts";
import type { Schema } from "../../../kube/schema/structure.ts";
import { wordsOf } from "../../../kube/words.ts";
import type { Invented } from "../../../trace/providers.ts";
import { mergePatch } from "../api/merge.ts";
import { EXTERNAL_NAME, Identifiers } from "./identifiers.ts";
import { Invention } from "./invention.ts";
import type { Read } from "./reads/trail.ts";
import { plausibleValue } from "./values.ts";
import { conditionTypes, wantedBy } from "./wanted.ts";

export interface Resolved {
  readonly reference: Reference;
  readonly targets: readonly JsonObject[];
}

export interface ReportInputs {
  readonly reads: readonly Read[];
  readonly schema: Schema;
  readonly xrSchema: Schema;
  readonly resolved: readonly Resolved[];
  /** The `spec.forProvider` that the status reflects so far. */
  readonly reflected: JsonObject | undefined;
  readonly time: string;
}

export interface Report {
  readonly object: JsonObject;
  readonly invented: Invented["fields"];
  readonly connectionDetails: Readonly<Record<string, string>>;
}

interface Written {
  readonly path: readonly string[];
  readonly value: Json;
}

/** No controller gives these a status, so a pipeline that waits for them to be Ready waits in a cluster too. */
export function hasNoStatus(object: JsonObject): boolean {
  const identity = identityOf(object);
  const isConfig = /^(?:(?:Cluster)?Provider|Store)Config$/.test(identity.kind);
  return isConfig || (builtInKind(identity) !== undefined && healthyStatus(object) === undefined);
}

function withoutReferences(value: Json): Json {
  if (Array.isArray(value)) return value.map(withoutReferences);
  if (!isObject(value)) return value;
  const kept = Object.entries(value).filter(
    ([key, child]) => !(typeof child === "object" && /.(?:Refs?|Selector)$/.test(key)),
  );
  return Object.fromEntries(
    kept.map(([key, child]) => [key, key === "manifest" ? running(child) : withoutReferences(child)]),
  );
}

/** provider-kubernetes reports the object that it made. */
function running(manifest: Json): Json {
  const status = isObject(manifest) && healthyStatus(manifest);
  return status ? { ...manifest, status } : manifest;
}

/** Copies to `status.atProvider` the fields of `spec.forProvider` that are new or changed. */
export function withSpecReflected(object: JsonObject, reflected: JsonObject | undefined): JsonObject {
  const first = reflected === undefined ? objectAt(object, "spec", "initProvider") : undefined;
  const given = Object.entries({ ...first, ...objectAt(object, "spec", "forProvider") });
  const changed = Object.fromEntries(given.filter(([key, value]) => !jsonEqual(value, own(reflected, key))));
  const atProvider = { ...objectAt(object, "status", "atProvider"), ...Object(withoutReferences(changed)) };
  return withValue(object, ["status", "atProvider"], atProvider);
}

/** What a field gets from the resources that its reference finds: their ARN, id or external name. */
function referredValues(resolved: readonly Resolved[], field: string): string[] {
  const last = (name: string): string => wordsOf(name).at(-1)?.replace(/s$/, "") ?? "";
  const fills = ({ reference: { stem } }: Resolved): boolean =>
    last(stem) === last(field) && subjectOf(stem).join() === subjectOf(field).join();
  return resolved.filter(fills).flatMap(({ targets }) =>
    targets.map((target) => {
      const names = new Identifiers(target);
      const reported = stringAt(target, "status", "atProvider", last(field));
      if (last(field) === "arn") return reported ?? names.arn;
      return last(field) === "id" ? (reported ?? names.id) : names.externalName;
    }),
  );
}

/** A provider writes what a reference resolved to into the spec. Only the fields that code reads get that here. */
function resolvedFields(object: JsonObject, reads: readonly Read[], resolved: readonly Resolved[]): Written[] {
  const keys = reads.flatMap(
    ({ path: [part, within, key] }) => (part === "spec" && within === "forProvider" && key) || [],
  );
  const direct = resolved.filter(
    ({ reference }) => reference.path.filter((key) => typeof key === "string").length === 3,
  );
  return [...new Set(keys.map(String))].flatMap((key) => {
    const path = ["spec", "forProvider", key];
    const values = valueAt(object, ...path) === undefined ? referredValues(direct, key) : [];
    return values[0] === undefined ? [] : { path, value: key.endsWith("s") ? values : values[0] };
  });
}

/** Ready, and the other conditions that code looks for. */
function conditionsFor(object: JsonObject, reads: readonly Read[]): Condition[] {
  const own = wantedBy(reads.filter(({ resource }) => !isManaged(object) || resource !== "*"));
  const others = conditionTypes(own.within.get("status")?.within.get("conditions"))
    .filter((type) => type !== "Ready" && (type !== "Synced" || !isManaged(object)))
    .map((type) => ({ type, status: "True", reason: type }));
  return [AVAILABLE, ...(isManaged(object) ? [SYNCED] : []), ...others];
}

/** The object as its provider or controller leaves it once it is up. A value that it already has stays. */
export function reportOn(object: JsonObject, inputs: ReportInputs): Report {
  const { reads, schema, xrSchema, resolved, reflected, time } = inputs;
  const names = new Identifiers(object);
  const healthy = healthyStatus(object);
  const managed = isManaged(object);
  const ofStatus = reads.filter(({ path: [part] }) => part === "status");
  const ofConditions = ofStatus.filter(({ path }) => path[1] === "conditions");
  // A read that may be of any resource says little about one whose status has another shape.
  const ofFields = ofStatus.filter(
    ({ path: [, field], resource }) =>
      field !== "conditions" && (resource !== "*" || (!healthy && managed === (field === "atProvider"))),
  );

  let reported = healthy ? mergePatch(object, { status: healthy }) : object;
  if (managed) reported = withSpecReflected(object, reflected);
  const invention = new Invention(names, (field) => referredValues(resolved, field), xrSchema);
  const id = managed ? [{ resource: "", path: ["status", "atProvider", "id"] }] : [];
  reported = invention.complete(reported, wantedBy([...id, ...ofFields], xrSchema), schema);
  const written = resolvedFields(object, reads, resolved);
  if (managed && !annotationOf(object, EXTERNAL_NAME))
    written.push({ path: ["metadata", "annotations", EXTERNAL_NAME], value: names.externalName });
  for (const { path, value } of written) reported = withValue(reported, path, value);
  const conditions = conditionsFor(object, ofConditions).map((each) => ({ ...each, lastTransitionTime: time }));
  if (!healthy) reported = withConditions(reported, ...conditions);

  const keys = reads.flatMap(({ path: [part, key] }) =>
    part === "connectionDetails" && typeof key === "string" ? key : [],
  );
  const detail = (key: string): string => {
    const value = own(objectAt(reported, "status", "atProvider"), key) ?? plausibleValue(names, wordsOf(key), key);
    return typeof value === "object" ? JSON.stringify(value) : String(value);
  };
  const connectionDetails = Object.fromEntries(keys.map((key) => [key, detail(key)]));
  return { object: reported, invented: [...invention.fields, ...written], connectionDetails };
}
