import type { Reference, Requirement } from "../../crossplane/reference.ts";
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

/** Which XRs depend on which objects, whether or not those exist yet. */
export class Tracker {
  private readonly records = new Map<string, Dependencies>();
  private readonly indexes = new Map<string, KindIndex>();

  /** Replaces the XR's record. */
  track(xr: string, dependencies: Dependencies): void {
    this.forget(xr);
    this.records.set(xr, dependencies);
    for (const reference of [...dependencies.composed, ...dependencies.required]) this.index(xr, reference, 1);
  }

  forget(xr: string): void {
    const { composed = [], required = [] } = this.records.get(xr) ?? {};
    for (const reference of [...composed, ...required]) this.index(xr, reference, -1);
    this.records.delete(xr);
  }

  dependencies(xr: string): Dependencies | undefined {
    return this.records.get(xr);
  }

  requirements(xr: string, step: string): Requirement[] {
    return this.records.get(xr)?.required.filter((requirement) => requirement.step === step) ?? [];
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
    for (const namespace of new Set([object.namespace, ""])) follow(namespace, 0);
    return found;
  }

  private index(xr: string, reference: Reference, change: 1 | -1): void {
    const { apiVersion, kind, namespace, name, labels } = reference;
    let index = this.indexes.get(kindKey(reference));
    if (index === undefined) {
      index = {
        kind: { apiVersion, kind },
        references: 0,
        byName: new Map(),
        byLabels: new Map(),
        prefixes: new Map(),
      };
      this.indexes.set(kindKey(reference), index);
    }
    let key = name ? joined(namespace, name) : namespace;
    for (const pair of name ? [] : pairsOf(labels)) {
      const count = (index.prefixes.get(key) ?? 0) + change;
      if (count > 0) index.prefixes.set(key, count);
      else index.prefixes.delete(key);
      key = joined(key, pair);
    }
    (change > 0 ? hold : letGo)(name ? index.byName : index.byLabels, key, xr);
    index.references += change;
    if (index.references === 0) this.indexes.delete(kindKey(reference));
  }
}
