import type { Identity, Kind } from "../../../kube/identity.ts";
import { type JsonObject, objectAt } from "../../../kube/json.ts";
import { memo } from "../../../kube/memo.ts";
import { groupKind, hasLabels, type Labels, ownersOf } from "../../../kube/metadata.ts";
import { compareBytes } from "../../../kube/order.ts";

export interface Entry {
  readonly identity: Identity;
  /** Has the right labels and owners, but may not have been admitted yet. */
  readonly given: JsonObject;
  readonly object: () => JsonObject;
}

const placeOf = ({ namespace, name }: Pick<Identity, "namespace" | "name">): string => `${namespace}/${name}`;

class Index {
  private readonly sets = new Map<string, Set<Entry>>();
  private readonly keysOf: (entry: Entry) => readonly string[];

  constructor(keysOf: (entry: Entry) => readonly string[]) {
    this.keysOf = keysOf;
  }

  get(key: string): ReadonlySet<Entry> {
    return this.sets.get(key) ?? new Set();
  }

  replace(before: Entry | undefined, after: Entry | undefined): void {
    if (before) for (const key of this.keysOf(before)) this.sets.get(key)?.delete(before);
    if (after) for (const key of this.keysOf(after)) this.sets.set(key, (this.sets.get(key) ?? new Set()).add(after));
  }
}

function selectorKeys(namespace: string, labels: JsonObject | Labels = {}): string[] {
  return [`in ${namespace}`, ...Object.entries(labels).map(([key, value]) => `${key}=${value}`)];
}

/** The objects of one kind. The index is built when they are first listed. */
interface OfKind {
  readonly entries: Map<string, Entry>;
  readonly lists: Map<string, readonly JsonObject[]>;
  index?: Index;
}

const conversionsOf = memo((_object: JsonObject) => new Map<string, JsonObject>());

/** Conversion changes nothing but the apiVersion, as for a CRD without a webhook. */
function atVersion(object: JsonObject, apiVersion: string): JsonObject {
  if (object.apiVersion === apiVersion) return object;
  const versions = conversionsOf(object);
  const result = versions.get(apiVersion) ?? { ...object, apiVersion };
  versions.set(apiVersion, result);
  return result;
}

/** Every object, indexed by kind, name, namespace, label and owner. */
export class Store {
  private readonly kinds = new Map<string, OfKind>();
  /** Built at the first deletion. */
  private byOwner: Index | undefined;

  private objectsOf(kind: string): OfKind {
    const objects = this.kinds.get(kind) ?? { entries: new Map(), lists: new Map() };
    this.kinds.set(kind, objects);
    return objects;
  }

  /** Stores an entry, or removes the object when there is none. */
  set(identity: Identity, entry: Entry | undefined): void {
    const { entries, lists, index } = this.objectsOf(groupKind(identity));
    const place = placeOf(identity);
    const before = entries.get(place);
    if (entry) entries.set(place, entry);
    else entries.delete(place);
    if (lists.size > 0) lists.clear();
    index?.replace(before, entry);
    this.byOwner?.replace(before, entry);
  }

  /** By `Kind.group` and `namespace/name`, or `/name`. */
  entry(kind: string, place: string): Entry | undefined {
    return this.kinds.get(kind)?.entries.get(place);
  }

  get(identity: Identity): JsonObject | undefined {
    const entry = this.entry(groupKind(identity), placeOf(identity));
    return entry && atVersion(entry.object(), identity.apiVersion);
  }

  /** The apiVersion that an object was last written at. */
  versionOf(identity: Identity): string | undefined {
    return this.entry(groupKind(identity), placeOf(identity))?.identity.apiVersion;
  }

  /** Gives the same array until an object of the kind changes. */
  list(kind: Kind, namespace: string, labels: Labels): readonly JsonObject[] {
    const objects = this.objectsOf(groupKind(kind));
    const query = JSON.stringify([kind.apiVersion, namespace, labels]);
    const known = objects.lists.get(query);
    if (known) return known;

    const keys = selectorKeys(namespace, labels).slice(namespace ? 0 : 1);
    const [narrowest] = keys.map((key) => this.indexOf(objects).get(key)).sort((a, b) => a.size - b.size);
    const found = [...(narrowest ?? objects.entries.values())]
      .filter(
        ({ identity, given }) => (namespace === "" || identity.namespace === namespace) && hasLabels(given, labels),
      )
      .map((entry) => ({ entry, place: placeOf(entry.identity) }))
      .sort((a, b) => compareBytes(a.place, b.place))
      .map(({ entry }) => atVersion(entry.object(), kind.apiVersion));
    objects.lists.set(query, found);
    return found;
  }

  private indexOf(objects: OfKind): Index {
    if (objects.index) return objects.index;
    objects.index = new Index(({ identity, given }) =>
      selectorKeys(identity.namespace, objectAt(given, "metadata", "labels")),
    );
    for (const entry of objects.entries.values()) objects.index.replace(undefined, entry);
    return objects.index;
  }

  /** The entries of one `Kind.group`. */
  ofKind(kind: string): Entry[] {
    return [...this.objectsOf(kind).entries.values()];
  }

  all(): Entry[] {
    return [...this.kinds.keys()].flatMap((kind) => this.ofKind(kind));
  }

  ownedBy(uid: string): ReadonlySet<Entry> {
    if (this.byOwner === undefined) {
      this.byOwner = new Index(({ given }) => ownersOf(given).map((owner) => String(owner.uid)));
      for (const entry of this.all()) this.byOwner.replace(undefined, entry);
    }
    return this.byOwner.get(uid);
  }
}
