import { own } from "../../kube/json.ts";
import type { Fetch, Pass } from "../../trace/trace.ts";
import { count } from "../wording.ts";
import { type Entry, type RowReader, schemaKey } from "./entry.ts";
import { NONE_FOUND, objectsIn } from "./received-row.ts";

function fetchEntry({ field, key, objects, error, denied }: Fetch, delivery: Pass): Entry {
  if (error !== undefined) {
    const type = denied ? "denied" : "failed";
    return {
      value: { error },
      text: denied ? "Crossplane may not read this kind" : error,
      nothing: { type, label: type },
    };
  }
  const { requiredResources, extraResources, requiredSchemas } = delivery.request;
  if (field === "schemas") {
    const schema = own(requiredSchemas, key)?.openapiV3;
    if (schema) return { value: schema, text: "OpenAPI schema" };
  }
  if (objects.length === 0) return { value: [], text: "", nothing: NONE_FOUND };
  const delivered = objectsIn(own(field === "resources" ? requiredResources : extraResources, key));
  const text = objects.length === 1 ? objects.join("") : count(objects.length, "object");
  return { value: delivered.length === objects.length ? delivered : [...objects], text };
}

export const fetchedRow: RowReader = {
  row: "fetched",
  title: "Fetched",
  hint: "What Crossplane looked up after this call, for the next one",
  entries(pass, step, index) {
    if (pass.fetched.length === 0) return undefined;
    const delivery = step.passes[index + 1] ?? pass;
    return new Map(
      pass.fetched.map((fetch) => [
        fetch.field === "schemas" ? schemaKey(fetch.key) : fetch.key,
        fetchEntry(fetch, delivery),
      ]),
    );
  },
  empty: ({ verdict }) => (verdict === "same-requirements" ? "nothing to fetch" : "nothing"),
};
