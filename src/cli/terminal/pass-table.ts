import { type Json, jsonEqual, own } from "../../kube/json.ts";
import { compareBytes } from "../../kube/order.ts";
import type { ResourceSelectorJson } from "../../protocol/messages.ts";
import type { Pass, Step, Verdict } from "../../trace/trace.ts";
import type { Text } from "./columns.ts";

const OBJECTS_NAMED = 3;

const VERDICTS: Record<Verdict, string> = {
  "requirements-changed": "requirements changed, so it is called again",
  "no-requirements": "no requirements, so it stops",
  "same-requirements": "same requirements, so it stops",
  "already-delivered": "it already had all it asked for, so it stops",
  "too-many-passes": "still changing after six calls, so it fails",
  fatal: "fatal result",
  "call-failed": "the call failed",
  "fetch-failed": "a fetch failed",
  cached: "answered from the cache",
  "not-logged": "its response is missing from the log",
};

type Cells = Map<string, Text>;

function received({ request, seededEmpty, prefetched }: Pass): Cells {
  const cells: Cells = new Map(seededEmpty.map((key) => [key, { text: "[] seeded empty", style: "yellow" }]));
  for (const [key, { items = [] }] of Object.entries({ ...request.extraResources, ...request.requiredResources })) {
    const count = items.length === 0 ? "none found" : `${items.length} object${items.length === 1 ? "" : "s"}`;
    cells.set(key, { text: prefetched.includes(key) ? `${count}, prefetched` : count });
  }
  for (const [key, { openapiV3 }] of Object.entries(request.requiredSchemas ?? {})) {
    cells.set(`${key} (schema)`, { text: openapiV3 ? "1 schema" : "none found" });
  }
  return cells;
}

function selectorText({ kind = "", namespace, matchName, matchLabels }: ResourceSelectorJson): string {
  const labels = Object.entries(matchLabels?.labels ?? {}).map(([key, value]) => `${key}=${value}`);
  return `${kind} ${matchName ?? (labels.sort(compareBytes).join(",") || "(all)")}${namespace ? ` in ${namespace}` : ""}`;
}

function selectors(pass: Pass | undefined): Record<string, string> {
  const { extraResources, resources, schemas = {} } = pass?.response?.requirements ?? {};
  return Object.fromEntries([
    ...Object.entries({ ...extraResources, ...resources }).map(([key, selector]) => [key, selectorText(selector)]),
    ...Object.entries(schemas).map(([key, { kind }]) => [`${key} (schema)`, `schema of ${kind}`]),
  ]);
}

/** Marks each key as added, changed, removed or the same since the pass before. */
function changes(before: Record<string, Json>, after: Record<string, Json>, describe: (value: Json) => string): Cells {
  const cells: Cells = new Map(Object.keys(before).map((key) => [key, { text: "- dropped", style: "red" }]));
  for (const [key, value] of Object.entries(after)) {
    const old = own(before, key);
    if (old === undefined) cells.set(key, { text: `+ ${describe(value)}`, style: "green" });
    else
      cells.set(
        key,
        jsonEqual(old, value) ? { text: "= same", style: "dim" } : { text: `~ ${describe(value)}`, style: "yellow" },
      );
  }
  return cells;
}

function requirements(pass: Pass, before: Pass | undefined): Cells {
  return pass.response ? changes(selectors(before), selectors(pass), String) : new Map();
}

function fetched(pass: Pass): Cells {
  return new Map(
    pass.fetched.map(({ field, key, objects, error, denied }): [string, Text] => {
      const more = objects.length > OBJECTS_NAMED ? ` and ${objects.length - OBJECTS_NAMED} more` : "";
      const found = { text: objects.slice(0, OBJECTS_NAMED).join(", ") + more || "none found" };
      return [
        field === "schemas" ? `${key} (schema)` : key,
        error ? { text: denied ? "denied" : "failed", style: "red" } : found,
      ];
    }),
  );
}

function resourcesOf(pass: Pass | undefined): Record<string, Json> {
  const resources = Object.entries(pass?.response?.desired?.resources ?? {});
  return Object.fromEntries(
    resources.map(([name, { resource = {}, ready = "" }]) => [name, [resource.kind ?? "", ready, resource]]),
  );
}

function desired(pass: Pass, before: Pass | undefined): Cells {
  const describe = (value: Json): string =>
    Array.isArray(value) ? `${value[0]}${value[1] === "READY_TRUE" ? ", ready" : ""}` : "";
  const cells: Cells = pass.response ? changes(resourcesOf(before), resourcesOf(pass), describe) : new Map();
  for (const { cause, block, name, waitsFor } of pass.notes?.withheld ?? []) {
    if (cause === "guard" || cells.has(name)) continue;
    const awaited = waitsFor.map(({ text }) => text).join(", ");
    cells.set(name || `(${block})`, { text: awaited ? `waits for ${awaited}` : "held back", style: "cyan" });
  }
  return cells;
}

const SECTIONS = { Received: received, Requirements: requirements, Fetched: fetched, Desired: desired };

/** A column per pass, with rows aligned by key. */
export function passTable({ passes }: Step): Text[][] {
  const heading = (pass: Pass, index: number): Text => ({
    text: `Pass ${index + 1} · ${pass.response === undefined ? "failed" : pass.discarded ? "discarded" : "final"}`,
    style: "bold",
  });
  const sections = Object.entries(SECTIONS).flatMap(([title, cellsOf]) => {
    const cells = passes.map((pass, index) => cellsOf(pass, passes[index - 1]));
    const keys = [...new Set(cells.flatMap((column) => [...column.keys()]))].sort(compareBytes);
    return keys.map((key, row): Text[] => [
      { text: row === 0 ? title : "", style: "bold" },
      { text: key },
      ...cells.map((column) => column.get(key) ?? { text: "·", style: "dim" as const }),
    ]);
  });
  const blank = { text: "" };
  const verdicts = passes.map(({ verdict }): Text => ({ text: VERDICTS[verdict], style: "dim" }));
  return [[blank, blank, ...passes.map(heading)], ...sections, [{ text: "Then", style: "bold" }, blank, ...verdicts]];
}
