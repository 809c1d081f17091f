import { Failure } from "../../../crossplane/failure.ts";
import { derivedUid } from "../../../crossplane/names.ts";
import { timestamp } from "../../../kube/conditions.ts";
import { quote } from "../../../kube/go-string.ts";
import { groupOf, type Identity, identityOf } from "../../../kube/identity.ts";
import { type Json, type JsonObject, jsonEqual, stringAt, valueAt } from "../../../kube/json.ts";
import { finalizersOf, isTerminating, uidOf, withMetadata } from "../../../kube/metadata.ts";
import type { Catalog, KindInfo } from "./catalog.ts";
import type { Write } from "./kubernetes.ts";
import { Store } from "./store.ts";
import { initialMetadata } from "./stored-object.ts";
import { managersOf, type Target, type Writes } from "./writes.ts";

/** A watch event. A create has no `before`, and a delete no `after`. */
export interface Change {
  readonly identity: Identity;
  readonly before?: JsonObject;
  readonly after?: JsonObject;
}

type Subresource = Write["subresource"];

/** An apply, and the object that it left. */
interface Applied {
  readonly configuration: JsonObject;
  readonly after: JsonObject;
}

/** `plural.group`, as the API server's messages name a kind. */
export function resourceName({ apiVersion }: Identity, { plural }: KindInfo): string {
  return groupOf(apiVersion) ? `${plural}.${groupOf(apiVersion)}` : plural;
}

/** The writing side of a Kubernetes API server. Reads go to its store. */
export class ApiServer {
  readonly store = new Store();
  readonly catalog: Catalog;
  readonly writes: Writes;
  /** The latest resourceVersion. It moves with every change. */
  revision = 1;
  private readonly now: () => number;
  private readonly listeners: ((change: Change) => void)[] = [];
  private readonly removed = new Set<string>();
  /** The last apply behind an entry of `managedFields`. An entry is replaced when another write takes a field from it. */
  private readonly applied = new WeakMap<JsonObject, Applied>();

  constructor(catalog: Catalog, writes: Writes, now: () => number) {
    this.catalog = catalog;
    this.writes = writes;
    this.now = now;
  }

  listen(listener: (change: Change) => void): void {
    this.listeners.push(listener);
  }

  /** Creates or replaces the whole object, status included, and refuses nothing: the scenario says that it happened. */
  overwrite(object: JsonObject, manager: string): JsonObject {
    const target = this.target(object);
    return this.commit(target.identity, target.before, this.writes.stated(target, object, manager));
  }

  /** The same, for what a user gives to kubectl. All but the status is validated, and an unknown field is refused. */
  submit(object: JsonObject): JsonObject {
    const target = this.target(object);
    return this.commit(target.identity, target.before, this.writes.submitted(target, object));
  }

  update(object: JsonObject, manager: string, subresource?: Subresource): JsonObject {
    const target = this.target(object);
    const { identity, info, before } = target;
    if (subresource && !stringAt(object, "metadata", "resourceVersion")) {
      const cause = "metadata.resourceVersion: Invalid value: 0: must be specified for an update";
      throw new Failure(`${resourceName(identity, info)} ${quote(identity.name)} is invalid: ${cause}`, "invalid");
    }
    this.checkCurrent(object, before, info, subresource);
    return this.commit(identity, before, this.writes.checked(target, { verb: "update", object, manager, subresource }));
  }

  /** Forced server-side apply. */
  apply(object: JsonObject, manager: string, subresource?: Subresource): JsonObject {
    const target = this.target(object);
    const { identity, info, before } = target;
    const entryIn = (stored: JsonObject | undefined): JsonObject | undefined =>
      managersOf(stored).find(
        (entry) => entry.manager === manager && entry.operation === "Apply" && entry.subresource === subresource,
      );
    if (managersOf(object).length > 0) throw new Failure("metadata.managedFields must be nil");
    this.checkCurrent(object, before, info, subresource);

    const last = this.applied.get(entryIn(before) ?? {});
    // A status may be written without the field manager, and nobody owns the data that a Secret's stringData became.
    const unowned = (stored: JsonObject): Json | undefined => (subresource ? stored.status : stored.data);
    if (before && last && unowned(last.after) === unowned(before) && jsonEqual(last.configuration, object))
      return before;
    const next = this.writes.checked(target, { verb: "apply", object, manager, subresource });
    const after = this.commit(identity, before, next);
    this.applied.set(entryIn(after) ?? {}, { configuration: object, after });
    return after;
  }

  clearManagers(identity: Identity): void {
    const before = this.store.get(identity);
    if (before) this.commit(identity, before, withMetadata(before, { managedFields: undefined }));
  }

  /** Marks an object for deletion, adding a finalizer if one is given. With no finalizers it goes at once. */
  terminate(object: JsonObject, finalizer?: string): void {
    const identity = identityOf(object);
    const finalizers = [...new Set([...finalizersOf(object), ...(finalizer ? [finalizer] : [])])];
    const generation = Number(valueAt(object, "metadata", "generation") ?? 0) + 1;
    if (finalizers.length === 0) this.remove(identity, object);
    else if (!isTerminating(object)) {
      const marks = { finalizers, deletionTimestamp: timestamp(this.now()), deletionGracePeriodSeconds: 0 };
      this.commit(
        identity,
        object,
        withMetadata(object, { ...marks, generation: generation > 1 ? generation : undefined }),
      );
    }
  }

  private target(object: JsonObject): Target {
    const given = identityOf(object);
    const info = this.catalog.resolve(given);
    const identity = this.catalog.placed(given);
    const before = this.store.get(identity);
    const storedAt = this.store.versionOf(identity);
    return { identity, info, before, storedAt, kept: before ?? this.newMetadata(identity) };
  }

  private newMetadata(identity: Identity): JsonObject {
    const first = derivedUid(identity);
    const uid = this.removed.has(first) ? derivedUid(identity, this.revision) : first;
    return initialMetadata(identity, { metadata: { uid, creationTimestamp: timestamp(this.now()) } });
  }

  private checkCurrent(
    object: JsonObject,
    before: JsonObject | undefined,
    info: KindInfo,
    subresource: Subresource,
  ): void {
    const identity = identityOf(object);
    const what = `${resourceName(identity, info)} ${quote(identity.name)}`;
    if (before === undefined && subresource) throw new Failure(`${what} not found`);
    const version = stringAt(object, "metadata", "resourceVersion");
    const otherUid = uidOf(object) !== "" && uidOf(object) !== uidOf(before);
    if (otherUid || (before && version && version !== stringAt(before, "metadata", "resourceVersion"))) {
      const cause = "the object has been modified; please apply your changes to the latest version and try again";
      throw new Failure(`Operation cannot be fulfilled on ${what}: ${cause}`, "conflict");
    }
  }

  /** A write that changes nothing is no update, and wakes nobody. */
  private commit(identity: Identity, before: JsonObject | undefined, next: JsonObject): JsonObject {
    if (before && jsonEqual(before, next)) return before;
    const after = withMetadata(next, { resourceVersion: String(++this.revision) });
    if (isTerminating(after) && finalizersOf(after).length === 0) this.remove(identity, after);
    else {
      this.store.set(identity, { identity, given: after, object: () => after });
      for (const listener of this.listeners) listener({ identity, before, after });
    }
    return after;
  }

  private remove(identity: Identity, before: JsonObject): void {
    this.revision++;
    this.removed.add(derivedUid(identity));
    this.store.set(identity, undefined);
    for (const listener of this.listeners) listener({ identity, before });
  }
}
