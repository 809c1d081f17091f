import { builtInNamed } from "../../functions/registry.ts";
import { isObject, type JsonObject } from "../../kube/json.ts";
import { sortedEntries } from "../../kube/order.ts";
import type { SeverityJson } from "../../protocol/messages.ts";
import { briefChange, briefValue } from "../code/brief.ts";
import type { Tone } from "../primitives/badge.tsx";
import { count, listed } from "../wording.ts";
import type { Entries, Entry, RowReader } from "./entry.ts";

function contextEntries(context: JsonObject | undefined): Entries {
  return new Map(
    sortedEntries(context ?? {}).map(([key, value]) => [
      key,
      { value, text: (isObject(value) && listed(Object.keys(value))) || briefValue(value) },
    ]),
  );
}

export const contextRow: RowReader = {
  row: "context",
  title: "Context",
  hint: "What the function hands on to its next pass and to later steps",
  optional: true,
  start: (step) => contextEntries(step.passes[0]?.request.context),
  entries: ({ response }) => response && contextEntries(response.context),
  describeChange: briefChange,
  empty: () => "empty",
};

export const renderedRow: RowReader = {
  row: "rendered",
  title: "Rendered",
  hint: "The text that the template printed",
  optional: true,
  entries({ notes }) {
    if (notes?.rendered === undefined) return undefined;
    return new Map([
      ["text", { value: notes.rendered, text: count(notes.rendered.trimEnd().split("\n").length, "line") }],
    ]);
  },
  empty: () => "nothing",
};

const SEVERITIES: Record<SeverityJson, { label: string; tone: Tone }> = {
  SEVERITY_FATAL: { label: "Fatal", tone: "bad" },
  SEVERITY_WARNING: { label: "Warning", tone: "warn" },
  SEVERITY_NORMAL: { label: "Normal", tone: "neutral" },
  SEVERITY_UNSPECIFIED: { label: "Unspecified", tone: "warn" },
};

const STATUSES = new Map([
  ["STATUS_CONDITION_TRUE", "True"],
  ["STATUS_CONDITION_FALSE", "False"],
]);

export const resultsRow: RowReader = {
  row: "results",
  title: "Results",
  hint: "The function's messages and conditions",
  optional: true,
  entries({ response, error }, { builtIn }) {
    const entries = new Map<string, Entry>();
    if (error !== undefined) entries.set("error", { label: "Error", tone: "bad", value: { error }, text: error });
    for (const [i, value] of (response?.results ?? []).entries()) {
      const severity = SEVERITIES[value.severity ?? "SEVERITY_UNSPECIFIED"] ?? SEVERITIES.SEVERITY_UNSPECIFIED;
      entries.set(`result ${i + 1}`, {
        ...severity,
        value,
        text: value.message ?? "",
        minor: builtIn !== undefined && value.severity === "SEVERITY_NORMAL",
      });
    }
    for (const value of response?.conditions ?? []) {
      const label = `${value.type}=${STATUSES.get(value.status ?? "") ?? "Unknown"}`;
      entries.set(`condition ${value.type}`, {
        label,
        value,
        text: value.message || (value.reason ?? ""),
        minor:
          value.status === "STATUS_CONDITION_TRUE" &&
          builtInNamed(builtIn)?.routineConditions?.includes(value.type ?? ""),
      });
    }
    return entries;
  },
  empty: () => "none",
};
