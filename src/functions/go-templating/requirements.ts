import { create } from "@bufbuild/protobuf";
import { quote } from "../../kube/go-string.ts";
import { type Json, mapValues, objectAt, stringAt } from "../../kube/json.ts";
import { sortedEntries } from "../../kube/order.ts";
import { MatchLabelsSchema, type ResourceSelector, ResourceSelectorSchema } from "../../protocol/messages.ts";
import { type GoType, STRING } from "../sdk/go-decoding.ts";
import { decodeObject } from "./decoding.ts";
import type { Draft } from "./draft.ts";
import { TemplateFault } from "./fault.ts";
import type { Manifest } from "./output.ts";

const FIELDS = new Map<string, GoType>([
  ["apiVersion", STRING],
  ["kind", STRING],
  ["matchLabels", { name: "map[string]string", holds: "object", items: STRING }],
  ["matchName", STRING],
  ["namespace", STRING],
]);

const REQUIREMENTS: GoType = {
  name: "main.ExtraResourcesRequirements",
  holds: "object",
  items: { name: "main.ExtraResourcesRequirement", holds: "object", fields: FIELDS },
};

export function addRequirements({ selectors, legacySelectors, notes }: Draft, manifest: Manifest): void {
  const prefix = "cannot get extra resources requirements";
  for (const [key, requirement] of sortedEntries(decodeObject(manifest, "requirements", prefix, REQUIREMENTS))) {
    const range = manifest.locate(["requirements", key]);
    if (legacySelectors.has(key)) throw new TemplateFault(`duplicate extra resource key ${quote(key)}`, { range });
    if (selectors.has(key)) {
      const message = `Requirement "${key}" is declared again, and its earlier selector is dropped.`;
      notes.ignored.push({ message, range });
    }
    const selector = selectorOf(requirement);
    selectors.set(key, selector);
    if (!stringAt(requirement, "namespace")) legacySelectors.set(key, selector);
    const paths = [
      ...Object.keys(objectAt(requirement) ?? {}).map((field) => [field]),
      ...Object.keys(objectAt(requirement, "matchLabels") ?? {}).map((label) => ["matchLabels", label]),
    ];
    const fields = paths.map((path) => ({ path, range: manifest.locate(["requirements", key, ...path]), reads: [] }));
    notes.requirements.set(key, { name: key, range, fields });
    for (const field of Object.keys(objectAt(requirement) ?? {})) {
      const why = whyDropped(field, requirement);
      if (why === undefined) continue;
      const message = `The ${field} of requirement "${key}" is not sent to Crossplane: ${why}.`;
      notes.ignored.push({ message, range: manifest.locate(["requirements", key, field]) });
    }
  }
}

function selectorOf(requirement: Json): ResourceSelector {
  const field = (name: string): string => stringAt(requirement, name) ?? "";
  const selector = create(ResourceSelectorSchema, { apiVersion: field("apiVersion"), kind: field("kind") });
  if (field("matchName") === "") {
    const labels = mapValues(objectAt(requirement, "matchLabels") ?? {}, (value) => stringAt(value) ?? "");
    selector.match = { case: "matchLabels", value: { ...create(MatchLabelsSchema), labels } };
    return selector;
  }
  selector.match = { case: "matchName", value: field("matchName") };
  if (field("namespace") !== "") selector.namespace = field("namespace");
  return selector;
}

function whyDropped(field: string, requirement: Json): string | undefined {
  const byName = Boolean(stringAt(requirement, "matchName"));
  if (!FIELDS.has(field)) return `the function knows only ${[...FIELDS.keys()].join(", ")}`;
  if (field === "namespace" && !byName && stringAt(requirement, field)) {
    return "the function keeps it only beside matchName, so the labels match in every namespace";
  }
  if (field === "matchLabels" && byName && objectAt(requirement, field)) return "matchName takes its place";
  if (field === "matchName" && !byName && !objectAt(requirement, "matchLabels")) {
    return "it is empty, so every object of the kind matches";
  }
  return undefined;
}
