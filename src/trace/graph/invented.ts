import { identityOf } from "../../kube/identity.ts";
import { type JsonObject, jsonEqual, type Path, valueAt } from "../../kube/json.ts";
import { memo } from "../../kube/memo.ts";
import type { Invented } from "../providers.ts";
import type { Trace } from "../trace.ts";
import { objectKey } from "./nodes.ts";

const byObject = memo(
  ({ providers }: Trace) => new Map(providers?.invented.map((each) => [objectKey(each.object), each])),
);

/** What automatic providers made up of an object, as far as it holds that at this moment. */
export function inventedIn(trace: Trace, object: JsonObject): Pick<Invented, "fields" | "connectionDetails"> {
  const { fields = [], connectionDetails = [] } = byObject(trace).get(objectKey(identityOf(object))) ?? {};
  const held = fields.filter(({ path, value }) => jsonEqual(valueAt(object, ...path), value));
  return { fields: held, connectionDetails: object.status ? connectionDetails : [] };
}

export function isInvented({ fields }: Pick<Invented, "fields">, path: Path): boolean {
  return fields.some((field) => field.path.every((key, i) => key === path[i]));
}

/** The last name in each field's path, once each. */
export function inventedNames({ fields }: Pick<Invented, "fields">): string[] {
  const nameOf = (path: Path): string => String(path.findLast((key) => typeof key === "string"));
  return [...new Set(fields.map(({ path }) => nameOf(path).replace("crossplane.io/", "")))];
}
