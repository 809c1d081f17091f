import type { Requirement } from "../../crossplane/reference.ts";
import type { Identity, Kind } from "../../kube/identity.ts";
import type { JsonObject } from "../../kube/json.ts";

export interface Dependencies {
  readonly composed: readonly Identity[];
  readonly required: readonly Requirement[];
}

/** The XRs under each key. Most keys have one, which needs no set. */
type Holders = Map<string, string | Set<string>>;

interface KindIndex {
  readonly kind: Kind;
  references: number;
  readonly byName: Holders;
  /** Keyed by the namespace and then each label in order. */
  readonly byLabels: Holders;
  /** How many label keys start with each shorter key, so that a lookup follows only paths that lead somewhere. */
  readonly prefixes: Map<string, number>;
}

/**
 * An XR's references in columns, the composed ones first. Each place is the very string that the index holds, which
 * takes half the memory of an object per reference.
 */
interface Packed {
  readonly kinds: readonly KindIndex[];
  readonly places: readonly string[];
  readonly required: readonly Pick<Requirement, "step" | "key" | "labels">[];
}

// Joining makes one flat string, where a template would keep its parts alive as well.
const joined = (...parts: readonly string[]): string => parts.join("\0");
const kindKey = ({ apiVersion, kind }: Kind): string => joined(apiVersion, kind);

function pairsOf(labels: Readonly<JsonObject> = {}): string[] {
  return Object.entries(labels)
    .map(([key, value]) => JSON.stringify([key, value]))
    .sort();
}

function hold(holders: Holders, key: string, xr: string): void {
  const held = holders.get(key) ?? xr;
  holders.set(key, held === xr ? xr : (typeof held === "string" ? new Set([held]) : held).add(xr));
}

function letGo(holders: Holders, key: string, xr: string): void {
  const held = holders.get(key);
  if (held === xr || (typeof held === "object" && held.delete(xr) && held.size === 0)) holders.delete(key);
}

function gather(found: Set<string>, holders: Holders, key: string): void {
  const held = holders.get(key);
  if (typeof held === "string") found.add(held);
  else if (held) for (const xr of held) found.add(xr);
}

function identitiesIn({ kinds, places }: Packed, start: number, end?: number): Identity[] {
  return kinds.slice(start, end).map(({ kind }, i) => {
    const [namespace = "", ...name] = places[start + i]?.split("\0") ?? [];
    return { apiVersion: kind.apiVersion, kind: kind.kind, namespace, name: joined(...name) };
  });
}

/** Which XRs depend on which objects, whether or not those exist yet. */
export class Tracker {
  private readonly records = new Map<string, Packed>();
  private readonly indexes = new Map<string, KindIndex>();

  /** Replaces the XR's record. */
  track(xr: string, { composed, required }: Dependencies): void {
    this.forget(xr);
    const references = [...composed, ...required];
    const record = {
      kinds: references.map((reference) => this.indexOf(reference)),
      places: references.map(({ namespace, name }) => joined(namespace, name)),
      required: required.map(({ step, key, labels }) => ({ step, key, labels })),
    };
    this.records.set(xr, record);
    this.index(xr, record, 1);
  }

  forget(xr: string): void {
    const record = this.records.get(xr);
    if (record) this.index(xr, record, -1);
    this.records.delete(xr);
  }

  composed(xr: string): Identity[] | undefined {
    const record = this.records.get(xr);
    return record && identitiesIn(record, 0, record.places.length - record.required.length);
  }

  /** Those of one step, or of all. */
  requirements(xr: string, step?: string): Requirement[] {
    const record = this.records.get(xr);
    if (record === undefined) return [];
    const identities = identitiesIn(record, record.places.length - record.required.length);
    return record.required.flatMap((each, i) => {
      const identity = identities[i];
      return identity && (step ?? each.step) === each.step ? [{ ...identity, ...each }] : [];
    });
  }

  kinds(): Kind[] {
    return [...this.indexes.values()].map(({ kind }) => kind);
  }

  /** A name needs the exact namespace. Labels match in their namespace, or in all when they have none. */
  dependants(object: Identity, labels: Readonly<JsonObject> | undefined): Set<string> {
    const found = new Set<string>();
    const index = this.indexes.get(kindKey(object));
    if (index === undefined) return found;
    gather(found, index.byName, joined(object.namespace, object.name));
    if (index.byLabels.size === 0) return found;

    const pairs = pairsOf(labels);
    const follow = (key: string, from: number): void => {
      gather(found, index.byLabels, key);
      if (!index.prefixes.has(key)) return;
      for (let i = from; i < pairs.length; i++) follow(joined(key, pairs[i] ?? ""), i + 1);
    };
    for (const namespace of new Set([object.namespace, ""])) follow(joined(namespace, ""), 0);
    return found;
  }

  private indexOf({ apiVersion, kind }: Kind): KindIndex {
    const key = kindKey({ apiVersion, kind });
    const index = this.indexes.get(key) ?? {
      kind: { apiVersion, kind },
      references: 0,
      byName: new Map(),
      byLabels: new Map(),
      prefixes: new Map(),
    };
    this.indexes.set(key, index);
    return index;
  }

  private index(xr: string, { kinds, places, required }: Packed, change: 1 | -1): void {
    const composed = places.length - required.length;
    for (const [i, index] of kinds.entries()) {
      let key = places[i] ?? "";
      const named = !key.endsWith("\0");
      for (const pair of named ? [] : pairsOf(required[i - composed]?.labels)) {
        const count = (index.prefixes.get(key) ?? 0) + change;
        if (count > 0) index.prefixes.set(key, count);
        else index.prefixes.delete(key);
        key = joined(key, pair);
      }
      (change > 0 ? hold : letGo)(named ? index.byName : index.byLabels, key, xr);
      index.references += change;
      if (index.references === 0) this.indexes.delete(kindKey(index.kind));
    }
  }
}
