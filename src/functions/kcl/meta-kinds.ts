import { create } from "@bufbuild/protobuf";
import { decodeBase64 } from "../../kube/base64.ts";
import { quote } from "../../kube/go-string.ts";
import { identityOf } from "../../kube/identity.ts";
import { isObject, type Json, listAt, mapValues, objectAt, own, stringAt, valueAt } from "../../kube/json.ts";
import { sortedEntries } from "../../kube/order.ts";
import {
  MatchLabelsSchema,
  ResourceSelectorSchema,
  type RunFunctionResponse,
  Severity,
  Status,
  Target,
} from "../../protocol/messages.ts";
import { decodeBase64Start, firstMismatch, type GoType, OBJECT, STRING } from "../sdk/go-decoding.ts";
import { mergeDeep } from "../sdk/merge.ts";
import { addCondition, addResult } from "../sdk/response.ts";
import { type Document, type Draft, OutputFault } from "./draft.ts";

export const META_API_VERSION = "meta.krm.kcl.dev/v1alpha1";

const struct = (name: string, fields: Record<string, GoType>): GoType => ({
  name: `resource.${name}`,
  holds: "object",
  fields: new Map(Object.entries(fields)),
});
const named = (name: string): GoType => ({ name, holds: "string" });
const target = named("resource.BindingTarget");

const CONDITIONS: GoType = {
  name: "resource.ConditionResources",
  holds: "array",
  items: struct("ConditionResource", {
    target,
    force: { name: "bool", holds: "bool" },
    condition: struct("Condition", {
      type: STRING,
      status: named("v1.ConditionStatus"),
      reason: STRING,
      message: STRING,
    }),
  }),
};

const EVENTS: GoType = {
  name: "resource.EventResources",
  holds: "array",
  items: struct("CreateEvent", {
    target,
    event: struct("Event", { type: named("resource.EventType"), reason: STRING, message: STRING }),
  }),
};

/** The two kinds of requirement spell the same fields differently. */
const REQUIREMENTS = {
  ExtraResources: { field: "extraResources", word: "extra", name: "matchName", namespace: "matchNamespace" },
  RequiredResources: { field: "resources", word: "required", name: "name", namespace: "namespace" },
} as const;

const META_KINDS = new Map<string, (draft: Draft, document: Document) => void>([
  ["CompositeConnectionDetails", addConnectionDetails],
  ["ExtraResources", (draft, document) => addRequirements(draft, document, "ExtraResources", "RequiredResources")],
  ["RequiredResources", (draft, document) => addRequirements(draft, document, "RequiredResources", "ExtraResources")],
  [
    "Conditions",
    (draft, document) => decodeOver(draft, document, "conditions", CONDITIONS, "cannot get condition resources"),
  ],
  ["Events", (draft, document) => decodeOver(draft, document, "events", EVENTS, "cannot get event resources")],
  [
    "Context",
    (draft, document) => {
      const data = objectAt(decodeField(document, "data", "cannot get context resource"));
      draft.context = data ? { ...draft.context, ...data } : {};
    },
  ],
]);

export function addMetaDocument(draft: Draft, document: Document): void {
  const { kind } = identityOf(document.object);
  const add = META_KINDS.get(kind);
  if (!add) {
    throw new OutputFault(
      `invalid kind ${quote(kind)} for apiVersion ${quote(META_API_VERSION)} - must be CompositeConnectionDetails or ExtraResources`,
      document.locate(),
    );
  }
  add(draft, document);
}

/** A top-level field of a document, as upstream's `GetValueInto` checks it. */
export function decodeField({ object, locate }: Document, field: string, prefix: string, type: GoType = OBJECT): Json {
  const value = own(object, field);
  if (value === undefined) throw new OutputFault(`${prefix}: ${field}: no such field`, locate());
  const mismatch = firstMismatch(value, type, [field]);
  if (mismatch)
    throw new OutputFault(
      `${prefix}: cannot unmarshal value from JSON: ${mismatch.message}`,
      locate(...mismatch.path.slice(1, 3).map(String)),
    );
  return value;
}

function addConnectionDetails({ connectionDetails, notes }: Draft, { object, locate }: Document): void {
  const entries = Object.entries(objectAt(object, "data") ?? {});
  const [stray] = entries.find(([, value]) => typeof value !== "string") ?? [];
  if (stray !== undefined) {
    notes.ignored.push({
      message: `Every connection detail in this item is dropped, because "${stray}" is not a string`,
      range: locate(),
    });
    return;
  }
  for (const [key, value] of entries) {
    const { bytes } = decodeBase64(String(value));
    connectionDetails.set(key, bytes ?? decodeBase64Start(String(value)));
    if (!bytes)
      notes.ignored.push({
        message: `Connection detail "${key}" is not base64, so it comes out garbled. Pass it to base64.encode`,
        range: locate(),
      });
  }
}

function addRequirements(
  draft: Draft,
  document: Document,
  kind: keyof typeof REQUIREMENTS,
  otherKind: keyof typeof REQUIREMENTS,
): void {
  const spelling = REQUIREMENTS[kind];
  const fields = {
    apiVersion: STRING,
    kind: STRING,
    matchLabels: { name: "map[string]string", holds: "object", items: STRING } as const,
    [spelling.name]: STRING,
    [spelling.namespace]: STRING,
  };
  const type: GoType = {
    name: `resource.${kind}Requirements`,
    holds: "object",
    items: struct(`${kind}Requirement`, fields),
  };
  const requirements = decodeField(
    document,
    "requirements",
    `cannot get ${spelling.word} resources requirements`,
    type,
  );
  const selectors = draft.selectors[spelling.field];
  for (const [key, requirement] of sortedEntries(objectAt(requirements) ?? {})) {
    if (selectors.has(key))
      throw new OutputFault(`duplicate ${spelling.word} resource key ${quote(key)}`, document.locate(key));
    const text = (field: string): string => stringAt(requirement, field) ?? "";
    const selector = create(ResourceSelectorSchema, {
      apiVersion: text("apiVersion"),
      kind: text("kind"),
      namespace: text(spelling.namespace) || undefined,
    });
    const labels = mapValues(objectAt(requirement, "matchLabels") ?? {}, (value) => stringAt(value) ?? "");
    const name = text(spelling.name);
    selector.match = name
      ? { case: "matchName", value: name }
      : { case: "matchLabels", value: { ...create(MatchLabelsSchema), labels } };
    selectors.set(key, selector);
    draft.notes.requirements.push({ name: key, range: document.locate(key), fields: document.fieldsOf(key) });

    for (const written of Object.keys(objectAt(requirement) ?? {})) {
      const range = document.locate(key, written);
      const part = (["name", "namespace"] as const).find((each) => REQUIREMENTS[otherKind][each] === written);
      if (part && !text(spelling[part]))
        draft.notes.misspeltSelectors.push({ key, kind, part, written, expected: spelling[part], range });
      else if (
        own(fields, written) === undefined ||
        (written === "matchLabels" && name && Object.keys(labels).length > 0)
      ) {
        const why =
          written === "matchLabels"
            ? `${spelling.name} takes its place`
            : `${kind} knows only ${Object.keys(fields).join(", ")}`;
        draft.notes.ignored.push({
          message: `The ${written} of requirement "${key}" is not sent to Crossplane: ${why}`,
          range,
        });
      }
    }
  }
}

/** Go decodes a second list into the first, so it takes its place and each entry keeps the fields that it lacks. */
function decodeOver(
  draft: Draft,
  document: Document,
  field: "conditions" | "events",
  type: GoType,
  prefix: string,
): void {
  const earlier = draft[field];
  if (earlier?.list.length) {
    draft.notes.ignored.push({
      message: `These ${field} are lost, because a later item of the same kind replaces them. Put them all in one`,
      range: earlier.range,
    });
  }
  const list = listAt(decodeField(document, field, prefix, type)).map((entry, index) =>
    mergeDeep(objectAt(earlier?.list[index]) ?? {}, isObject(entry) ? entry : {}, { override: true }),
  );
  draft[field] = { list, range: document.locate() };
}

const RESERVED = ["Ready", "Synced", "Healthy"];
const STATUSES = new Map([
  ["True", Status.CONDITION_TRUE],
  ["False", Status.CONDITION_FALSE],
]);
const SEVERITIES = new Map([
  ["Normal", Severity.NORMAL],
  ["Warning", Severity.WARNING],
]);

const targetOf = (entry: Json): Target =>
  stringAt(entry, "target") === "CompositeAndClaim" ? Target.COMPOSITE_AND_CLAIM : Target.COMPOSITE;

export function sendConditions({ conditions }: Draft, response: RunFunctionResponse): void {
  if (!conditions) return;
  const sent = new Set<string>();
  for (const entry of conditions.list) {
    const [type = "", status = "", reason = "", message] = ["type", "status", "reason", "message"].map((field) =>
      stringAt(entry, "condition", field),
    );
    if (RESERVED.includes(type))
      throw new OutputFault(
        `cannot set ClaimCondition type: ${type} is a reserved Crossplane Condition`,
        conditions.range,
      );
    if (sent.has(type) && valueAt(entry, "force") !== true) continue;
    sent.add(type);
    addCondition(response, {
      type,
      status: STATUSES.get(status) ?? Status.CONDITION_UNKNOWN,
      reason,
      message,
      target: targetOf(entry),
    });
  }
}

export function sendEvents({ events }: Draft, response: RunFunctionResponse): void {
  if (!events) return;
  for (const entry of events.list) {
    const [type = "Normal", reason, message = ""] = ["type", "reason", "message"].map((field) =>
      stringAt(entry, "event", field),
    );
    const severity = SEVERITIES.get(type);
    if (severity === undefined)
      throw new OutputFault(`invalid type ${type}, must be one of [Normal, Warning]`, events.range);
    addResult(response, severity, message, { reason, target: targetOf(entry) });
  }
}
