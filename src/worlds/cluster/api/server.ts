import { Failure } from "../../../crossplane/failure.ts";
import { derivedUid } from "../../../crossplane/names.ts";
import { timestamp } from "../../../kube/conditions.ts";
import { quote } from "../../../kube/go-string.ts";
import { groupOf, type Identity, identityOf } from "../../../kube/identity.ts";
import { type JsonObject, jsonEqual, listAt, stringAt, valueAt, without } from "../../../kube/json.ts";
import { finalizersOf, groupVersionKind, isTerminating, uidOf, withMetadata } from "../../../kube/metadata.ts";
import { pruned } from "../../../kube/schema/defaults.ts";
import type { Catalog, KindInfo } from "./catalog.ts";
import { normalised } from "./normalise.ts";
import { afterApply, afterUpdate, contentOf, type Owned, ownedOf, type Writer } from "./ownership.ts";
import { Store } from "./store.ts";
import { storedObject } from "./stored-object.ts";
import { typeErrors } from "./type-errors.ts";
import { checkValid } from "./validity.ts";

/** A watch event. A create has no `before`, and a delete no `after`. */
export interface Change {
  readonly identity: Identity;
  readonly before?: JsonObject;
  readonly after?: JsonObject;
}

type Subresource = Writer["subresource"];

/** `plural.group`, as the API server's messages name a kind. */
export function resourceName({ apiVersion }: Identity, { plural }: KindInfo): string {
  return groupOf(apiVersion) ? `${plural}.${groupOf(apiVersion)}` : plural;
}

/** Takes the status from one content and the rest from another. */
function withStatusOf(rest: JsonObject, { status }: JsonObject): JsonObject {
  return status === undefined || status === null ? without(rest, "status") : { ...rest, status };
}

/** The writing side of a Kubernetes API server. Reads go to its store. */
export class ApiServer {
  readonly store = new Store();
  readonly catalog: Catalog;
  /** The latest resourceVersion. It moves with every change. */
  revision = 1;
  private readonly now: () => number;
  private readonly listeners: ((change: Change) => void)[] = [];
  private readonly removed = new Set<string>();
  /** For a stored object, the configurations that are known to leave it as it is, by manager and subresource. */
  private readonly settled = new WeakMap<JsonObject, Map<string, JsonObject>>();

  constructor(catalog: Catalog, now: () => number) {
    this.catalog = catalog;
    this.now = now;
  }

  listen(listener: (change: Change) => void): void {
    this.listeners.push(listener);
  }

  /** Creates or replaces the whole object, status included, and refuses nothing: the scenario says that it happened. */
  overwrite(object: JsonObject, manager: string): JsonObject {
    const { identity, info, before } = this.target(object);
    const content = contentOf(normalised(pruned(contentOf(object), info.schema), identity, info));
    const owned = afterUpdate(ownedOf(before), content, this.writer(identity, manager), info.shape);
    return this.commit(identity, before, this.next(identity, owned, before, info));
  }

  update(object: JsonObject, manager: string, subresource?: Subresource): JsonObject {
    const { identity, info, before } = this.target(object);
    if (subresource && !stringAt(object, "metadata", "resourceVersion")) {
      const cause = "metadata.resourceVersion: Invalid value: 0: must be specified for an update";
      throw new Failure(`${resourceName(identity, info)} ${quote(identity.name)} is invalid: ${cause}`, "invalid");
    }
    this.checkCurrent(object, before, info, subresource);
    const live = ownedOf(before);
    const given = pruned(contentOf(object), info.schema);
    const main = info.statusSubresource ? withStatusOf(given, live.content) : given;
    const content = contentOf(normalised(subresource ? withStatusOf(live.content, given) : main, identity, info));
    const owned = afterUpdate(live, content, this.writer(identity, manager, subresource), info.shape);
    return this.commit(identity, before, this.valid(identity, owned, before, info));
  }

  /** Forced server-side apply. */
  apply(object: JsonObject, manager: string, subresource?: Subresource): JsonObject {
    const { identity, info, before } = this.target(object);
    const key = `${manager} ${subresource}`;
    if (before && jsonEqual(this.settled.get(before)?.get(key), object)) return before;

    if (listAt(object, "metadata", "managedFields").length > 0) throw new Failure("metadata.managedFields must be nil");
    const given = contentOf(object);
    const errors = typeErrors(given, info.shape);
    if (errors.length > 0) {
      const causes = errors.length > 1 ? ["errors:", ...errors].join("\n  ") : errors[0];
      throw new Failure(
        `failed to create typed patch object (${identity.namespace}/${identity.name}; ${groupVersionKind(identity)}): ${causes}`,
      );
    }
    this.checkCurrent(object, before, info, subresource);
    const applied = subresource ? withStatusOf({}, given) : info.statusSubresource ? without(given, "status") : given;
    const owned = afterApply(ownedOf(before), applied, this.writer(identity, manager, subresource), info.shape);
    const after = this.commit(identity, before, this.valid(identity, owned, before, info));
    this.settled.set(after, (this.settled.get(after) ?? new Map()).set(key, object));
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

  private target(object: JsonObject): { identity: Identity; info: KindInfo; before: JsonObject | undefined } {
    const given = identityOf(object);
    const info = this.catalog.resolve(given);
    const identity = this.catalog.placed(given);
    return { identity, info, before: this.store.get(identity) };
  }

  private writer({ apiVersion }: Identity, manager: string, subresource?: Subresource): Writer {
    return { manager, apiVersion, time: timestamp(this.now()), ...(subresource && { subresource }) };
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

  private next(identity: Identity, owned: Owned, before: JsonObject | undefined, info: KindInfo): JsonObject {
    if (before) return storedObject(identity, owned, before, info);
    const first = derivedUid(identity);
    const uid = this.removed.has(first) ? derivedUid(identity, this.revision) : first;
    return storedObject(identity, owned, { metadata: { uid, creationTimestamp: timestamp(this.now()) } }, info);
  }

  private valid(identity: Identity, owned: Owned, before: JsonObject | undefined, info: KindInfo): JsonObject {
    const after = this.next(identity, owned, before, info);
    if (before && jsonEqual(before, after)) return before;
    checkValid(after, before, info);
    return after;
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
