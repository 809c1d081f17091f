import { isObject, type JsonObject, jsonEqual, listAt, objectAt, stringAt, without } from "../../../kube/json.ts";
import { compareBytes } from "../../../kube/order.ts";
import { changedFields, type Fields, fieldsOf, isEmpty, union, untouchedFields } from "./fields.ts";
import { merged, withoutReleased } from "./merge.ts";

/** Who writes, as an entry of `managedFields` names them. */
export interface Writer {
  readonly manager: string;
  readonly apiVersion: string;
  readonly time: string;
  readonly subresource?: "status";
}

/** An object's content, which is what can be owned, and its `managedFields`. */
export interface Owned {
  readonly content: JsonObject;
  readonly owners: readonly JsonObject[];
}

const SERVERS_OWN = [
  "name",
  "namespace",
  "uid",
  "resourceVersion",
  "generation",
  "creationTimestamp",
  "deletionTimestamp",
  "deletionGracePeriodSeconds",
  "managedFields",
  "selfLink",
];

export function contentOf(object: JsonObject): JsonObject {
  const metadata = without(objectAt(object, "metadata") ?? {}, ...SERVERS_OWN);
  return { ...without(object, "apiVersion", "kind", "metadata"), ...(!isEmpty(metadata) && { metadata }) };
}

export function ownedOf(object: JsonObject = {}): Owned {
  return { content: contentOf(object), owners: listAt(object, "metadata", "managedFields").filter(isObject) };
}

const fieldsIn = (entry: JsonObject | undefined): Fields | undefined => objectAt(entry, "fieldsV1");

function split({ owners }: Owned, writer: Writer, operation: string): [JsonObject | undefined, JsonObject[]] {
  const mine = owners.find(
    (entry) =>
      entry.manager === writer.manager && entry.operation === operation && entry.subresource === writer.subresource,
  );
  return [mine, owners.filter((entry) => entry !== mine)];
}

/** Everyone else loses the fields that a write changed. The entries are sorted as the API server sorts them. */
function settled(live: Owned, content: JsonObject, others: JsonObject[], mine: JsonObject, schema: JsonObject): Owned {
  const left = others.map((entry) => {
    const fieldsV1 = untouchedFields(fieldsIn(entry) ?? {}, live.content, content, schema) ?? {};
    return jsonEqual(fieldsV1, entry.fieldsV1) ? entry : { ...entry, fieldsV1 };
  });
  const rank = (entry: JsonObject): string =>
    `${entry.operation} ${entry.time} ${entry.manager} ${entry.subresource ?? ""}`;
  const owners = [...left, mine].filter((entry) => !isEmpty(fieldsIn(entry) ?? {}));
  return { content, owners: owners.sort((a, b) => compareBytes(rank(a), rank(b))) };
}

/** A create, update or patch: the writer gains what it changed. */
export function afterUpdate(live: Owned, content: JsonObject, writer: Writer, schema: JsonObject): Owned {
  const [mine, others] = split(live, writer, "Update");
  const kept = mine && untouchedFields(fieldsIn(mine) ?? {}, live.content, content, schema);
  const changed = changedFields(live.content, content, schema);
  const fieldsV1 = changed ? union(kept, changed) : (kept ?? {});
  const time = changed ? writer.time : (stringAt(mine, "time") ?? writer.time);
  return settled(
    live,
    content,
    others,
    { ...writer, operation: "Update", time, fieldsType: "FieldsV1", fieldsV1 },
    schema,
  );
}

/** A forced apply: the writer holds exactly what it mentions, and what it alone held before and now omits is removed. */
export function afterApply(live: Owned, applied: JsonObject, writer: Writer, schema: JsonObject): Owned {
  const [mine, others] = split(live, writer, "Apply");
  const fieldsV1 = fieldsOf(applied, schema);
  const held = [fieldsV1, ...others.map((entry) => fieldsIn(entry) ?? {})];
  const result = withoutReleased(merged(live.content, applied, schema), fieldsIn(mine) ?? {}, held, schema);
  const content = isObject(result) ? result : applied;
  const time = content === live.content ? (stringAt(mine, "time") ?? writer.time) : writer.time;
  return settled(
    live,
    content,
    others,
    { ...writer, operation: "Apply", time, fieldsType: "FieldsV1", fieldsV1 },
    schema,
  );
}
