import { create } from "@bufbuild/protobuf";
import type { Identity } from "../kube/identity.ts";
import type { Labels } from "../kube/metadata.ts";
import { type ResourceSelector, ResourceSelectorSchema } from "../protocol/messages.ts";

/** One object, or with an empty name every object that has the labels. */
export interface Reference extends Identity {
  readonly labels?: Labels;
}

export interface Requirement extends Reference {
  readonly step: string;
  readonly key: string;
}

export function requirementOf(step: string, key: string, selector: ResourceSelector): Requirement {
  const { apiVersion, kind, namespace = "", match } = selector;
  const name = match.case === "matchName" ? match.value : "";
  const labels = match.case === "matchLabels" ? match.value.labels : undefined;
  return { step, key, apiVersion, kind, namespace, name, labels };
}

/** As upstream, a selector for the name "" comes back as one for every object. */
export function selectorOf({ apiVersion, kind, namespace, name, labels }: Reference): ResourceSelector {
  return create(ResourceSelectorSchema, {
    apiVersion,
    kind,
    namespace: namespace || undefined,
    match: name ? { case: "matchName", value: name } : { case: "matchLabels", value: { labels } },
  });
}
