import { identityOf } from "../../kube/identity.ts";
import { type Json, type JsonObject, objectAt, own, stringAt, valueAt } from "../../kube/json.ts";
import { compareYamlKeys } from "../../kube/print/key-order.ts";
import type { ResourceJson, StateJson } from "../../protocol/messages.ts";
import type { Withheld } from "../../trace/notes.ts";
import { briefChange } from "../code/brief.ts";
import { listed } from "../wording.ts";
import type { Entry, RowReader, Tag } from "./entry.ts";

/** The XR's key in the row. */
export const COMPOSITE = "";

const READINESS = new Map<string | undefined, Tag>([
  ["READY_TRUE", { label: "ready", tone: "good" }],
  ["READY_FALSE", { label: "not ready", tone: "neutral" }],
]);

const CAUSES: Record<Withheld["cause"], { label: string; verb: string }> = {
  deferred: { label: "deferred", verb: "waits for" },
  guard: { label: "left out", verb: "guarded by" },
  sequence: { label: "held back", verb: "waits for" },
  patch: { label: "held back", verb: "needs" },
};

function resourceEntry(value: ResourceJson, text: string, label?: string): Entry {
  const readiness = READINESS.get(value.ready);
  return { value, text, label, tags: readiness ? [readiness] : [] };
}

/** Undefined for a desired XR that says no more than which XR it is. */
function compositeEntry(composite: ResourceJson | undefined): Entry | undefined {
  if (!composite) return undefined;
  const fields = ["spec", "status"].flatMap((part) =>
    Object.keys(objectAt(composite.resource, part) ?? {}).map((field) => `${part}.${field}`),
  );
  if (Object.keys(composite.connectionDetails ?? {}).length > 0) fields.push("connection details");
  if (fields.length === 0 && !READINESS.has(composite.ready)) return undefined;
  return resourceEntry(composite, listed(fields, 2), "XR");
}

function stateEntries(state: StateJson | undefined): Map<string, Entry> {
  const entries = new Map<string, Entry>();
  for (const [key, resource] of Object.entries(state?.resources ?? {}).sort(([a], [b]) => compareYamlKeys(a, b))) {
    const { kind, name } = identityOf(resource.resource);
    entries.set(key, { ...resourceEntry(resource, kind), aside: name });
  }
  const composite = compositeEntry(state?.composite);
  return composite ? entries.set(COMPOSITE, composite) : entries;
}

/** A withheld resource has the key that it will render under, so that the two line up. */
export function withheldKey({ block, name, range }: Withheld): string {
  if (block === "resource" && name) return name;
  return name ? `${block} ${name}` : `${block}, line ${range?.line ?? "unknown"}`;
}

function withheldEntry(withheld: Withheld): Entry {
  const { label, verb } = CAUSES[withheld.cause];
  const nothing = { type: "withheld", label } as const;
  const problem = withheld.waitsFor.find((one) => one.problem !== undefined)?.problem;
  if (problem !== undefined) return { text: problem, nothing, withheld };
  if (withheld.within !== undefined) return { text: `with its ${withheld.within}`, nothing, withheld };
  const awaited = [...new Set(withheld.waitsFor.map(({ text }) => text))];
  return {
    text: awaited.length > 0 ? `${verb} ${listed(awaited)}` : "",
    nothing,
    minor: withheld.cause === "guard",
    withheld,
  };
}

/** The object alone, unless the function also said something about it. */
export function unwrapped(value: Json | undefined): Json | undefined {
  const resource: JsonObject | undefined = objectAt(value, "resource");
  return resource && Object.keys(objectAt(value) ?? {}).length === 1 ? resource : value;
}

export const desiredRow: RowReader = {
  row: "desired",
  title: "Desired",
  hint: "The resources that the function wants to exist. Only the last pass counts",
  start: (step) => stateEntries(step.passes[0]?.request.desired),
  existed: (key, step) => key === COMPOSITE || own(step.passes[0]?.request.observed?.resources, key) !== undefined,
  entries({ response, notes }, step, index) {
    if (!response) return undefined;
    const entries = stateEntries(response.desired);
    for (const withheld of notes?.withheld ?? []) {
      // A guard that is false while the lookups are still arriving is how such code is meant to work.
      if (withheld.cause === "guard" && index < step.passes.length - 1) continue;
      if (!entries.has(withheldKey(withheld))) entries.set(withheldKey(withheld), withheldEntry(withheld));
    }
    return entries;
  },
  describeChange(before, after) {
    const inObject = briefChange(valueAt(before, "resource"), valueAt(after, "resource"));
    return (
      inObject ?? (stringAt(before, "ready") === stringAt(after, "ready") ? briefChange(before, after) : undefined)
    );
  },
  empty: (pass) => (pass.response ? "no resources" : "no response"),
};
