import type { Applied, Client } from "../../crossplane/client.ts";
import { type Identity, identityOf, type Kind, versionOf } from "../../kube/identity.ts";
import { type JsonObject, jsonEqual, own, without } from "../../kube/json.ts";
import { groupKind, hasLabels, type Labels, labelsOf, stringMapAt } from "../../kube/metadata.ts";
import { sortedEntries } from "../../kube/order.ts";
import { schemaFetcher } from "../openapi.ts";

const placeOf = ({ namespace, name }: Identity): string => `${namespace}/${name}`;

/** Whether an apply would leave the observed object as it is, as far as can be told without field ownership. */
function leavesAlone(applied: JsonObject, observed: JsonObject): boolean {
  const annotations = stringMapAt(observed, "metadata", "annotations");
  return (
    jsonEqual(without(applied, "metadata", "status"), without(observed, "metadata", "status")) &&
    hasLabels(observed, labelsOf(applied)) &&
    Object.entries(stringMapAt(applied, "metadata", "annotations")).every(
      ([key, value]) => own(annotations, key) === value,
    )
  );
}

/** The store of `crossplane render`. Every kind exists and is namespaced, and an apply replaces the whole object. */
export class Bag implements Client {
  readonly secretsAreCalled = "Secret";
  readonly openApiSchema: Client["openApiSchema"];
  /** The XR as it is printed: after its last update, or failing that, after its last apply. */
  get printedXr(): JsonObject | undefined {
    return this.updatedXr ?? this.stored(this.xr);
  }

  private readonly kinds = new Map<string, Map<string, JsonObject>>();
  private readonly xr: Identity;
  private updatedXr: JsonObject | undefined;

  /** Of two objects with one identity, the later stays. */
  constructor(xr: JsonObject, others: readonly JsonObject[], schemas: readonly JsonObject[]) {
    this.xr = identityOf(xr);
    this.openApiSchema = schemaFetcher(schemas);
    for (const object of [xr, ...others]) this.put(object);
  }

  stored(identity: Identity): JsonObject | undefined {
    return this.ofKind(identity).get(placeOf(identity));
  }

  async get(identity: Identity): Promise<JsonObject | undefined> {
    return this.stored(identity);
  }

  getLive(identity: Identity): Promise<JsonObject | undefined> {
    return this.get(identity);
  }

  async list(kind: Kind, namespace: string, labels: Labels): Promise<readonly JsonObject[]> {
    // One label that is not a string makes all of an object's labels unreadable.
    const matches = this.listed(kind).filter(
      ([place, object]) =>
        (namespace === "" || place.startsWith(`${namespace}/`)) &&
        hasLabels({ metadata: { labels: labelsOf(object) } }, labels),
    );
    return sortedEntries(Object.fromEntries(matches)).map(([, object]) => object);
  }

  isNamespaced(): boolean {
    return true;
  }

  update(object: JsonObject): JsonObject {
    this.put(object);
    if (this.stored(this.xr) === object) this.updatedXr = object;
    return object;
  }

  updateStatus(object: JsonObject): JsonObject {
    return this.update(this.applyStatus(object));
  }

  apply(object: JsonObject): { object: JsonObject; outcome: Applied } {
    const observed = this.stored(identityOf(object));
    this.put(object);
    if (observed === undefined || identityOf(object).name === "") return { object, outcome: "created" };
    return { object, outcome: leavesAlone(object, observed) ? "unchanged" : "changed" };
  }

  applyStatus(object: JsonObject): JsonObject {
    const { status } = object;
    return this.put({ ...(this.stored(identityOf(object)) ?? object), ...(status !== undefined && { status }) });
  }

  delete(identity: Identity): void {
    this.ofKind(identity).delete(placeOf(identity));
  }

  /** An `apiVersion` with no version in it, such as "", lists the kind at every version. */
  private listed(kind: Kind): [string, JsonObject][] {
    if (versionOf(kind.apiVersion) !== "") return [...this.ofKind(kind)];
    const all = [...this.kinds.values()].flatMap((objects) => [...objects]);
    return all.filter(([, object]) => groupKind(identityOf(object)) === groupKind(kind));
  }

  private ofKind({ apiVersion, kind }: Kind): Map<string, JsonObject> {
    const key = `${apiVersion} ${kind}`;
    const objects = this.kinds.get(key) ?? new Map<string, JsonObject>();
    this.kinds.set(key, objects);
    return objects;
  }

  private put(object: JsonObject): JsonObject {
    const identity = identityOf(object);
    this.ofKind(identity).set(placeOf(identity), object);
    return object;
  }
}
