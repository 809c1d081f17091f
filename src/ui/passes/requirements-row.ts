import { qualifiedName } from "../../kube/identity.ts";
import { sortedEntries } from "../../kube/order.ts";
import type { ResourceSelectorJson } from "../../protocol/messages.ts";
import type { Pass } from "../../trace/trace.ts";
import { type Entry, type RowReader, schemaKey, type Tag } from "./entry.ts";

export const OLD_FIELD: Tag = {
  label: "extra",
  title: "Only in extra_resources, the field's name before Crossplane v2",
};

export function selectorText({ kind = "", namespace = "", matchName, matchLabels }: ResourceSelectorJson): string {
  if (matchName !== undefined) return `${kind} ${qualifiedName({ namespace, name: matchName })}`;
  const labels = sortedEntries(matchLabels?.labels ?? {}).map(([key, value]) => `${key}=${value}`);
  const scope = namespace ? ` in ${namespace}` : "";
  return labels.length > 0 ? `${kind} with ${labels.join(", ")}${scope}` : `every ${kind}${scope}`;
}

export function askedFor({ response }: Pass): Map<string, Entry> {
  const { resources = {}, extraResources = {}, schemas = {} } = response?.requirements ?? {};
  const entries = new Map<string, Entry>();
  for (const [key, value] of sortedEntries(extraResources)) {
    entries.set(key, { value, text: selectorText(value), tags: [OLD_FIELD] });
  }
  for (const [key, value] of sortedEntries(resources)) entries.set(key, { value, text: selectorText(value) });
  for (const [key, value] of sortedEntries(schemas)) {
    entries.set(schemaKey(key), { value, text: `${value.kind ?? ""} ${value.apiVersion ?? ""}` });
  }
  return entries;
}

export const requirementsRow: RowReader = {
  row: "requirements",
  title: "Requirements",
  hint: "What the function asked Crossplane to fetch",
  start: () => new Map(),
  entries(pass, step) {
    if (!pass.response) return undefined;
    const entries = askedFor(pass);
    const reads = pass.notes?.reads ?? [];
    const known = new Set(
      reads.length > 0
        ? step.passes.flatMap((other) => [...askedFor(other).keys(), ...(other.bootstrapped ?? [])])
        : [],
    );
    for (const { name, why = "" } of reads) {
      if (!known.has(name))
        entries.set(name, { text: why, nothing: { type: "unrequested", label: "never requested" } });
    }
    return entries;
  },
  empty: (pass) => (pass.response ? "none" : "no response"),
};
