import { groupOf, type Identity, identityOf } from "../identity.ts";
import { type JsonObject, stringAt } from "../json.ts";
import { controllerOf, hasLabels, labelsOf } from "../metadata.ts";
import type { Reference } from "./fields.ts";
import { kindsFor } from "./kinds.ts";

export interface Targets {
  readonly objects: readonly JsonObject[];
  /** They fit by name or labels, but nothing says that they are of the kind meant. */
  readonly guessed: boolean;
}

interface Member {
  readonly identity: Identity;
  readonly object: JsonObject;
}

/** A provider resolves references among its own groups: `ec2.aws.upbound.io` and `iam.aws.upbound.io` are of one. */
const familyOf = ({ apiVersion }: Identity): string => groupOf(apiVersion).split(".").slice(-2).join(".");

const controllerKey = (object: JsonObject): string => {
  const owner = controllerOf(object);
  return `controller ${stringAt(owner, "kind")} ${stringAt(owner, "name")}`;
};

const labelKeys = (labels: Readonly<Record<string, string>>): string[] =>
  Object.entries(labels).map(([key, value]) => `label ${key}=${value}`);

/** Finds what references refer to, among a fixed set of objects. */
export class TargetIndex {
  private readonly members = new Map<string, Member[]>();

  constructor(objects: Iterable<JsonObject>) {
    for (const object of objects) {
      const member = { identity: identityOf(object), object };
      const keys = ["all", `name ${member.identity.name}`, controllerKey(object), ...labelKeys(labelsOf(object))];
      for (const key of keys.map((each) => `${familyOf(member.identity)} ${each}`)) {
        const members = this.members.get(key) ?? [];
        this.members.set(key, members);
        members.push(member);
      }
    }
  }

  find(from: JsonObject, reference: Reference): Targets {
    const fitting = this.fitting(from, reference);
    const { kinds, sure } = kindsFor(reference.stem, reference.kind, [
      ...new Set(fitting.map(({ identity }) => identity.kind)),
    ]);
    const guessed = !sure && kinds.length === 0;
    const chosen = guessed ? fitting : fitting.filter(({ identity }) => kinds.includes(identity.kind));
    // Kinds such as Cluster and Policy recur in a family, and the nearest is the likeliest.
    const near = chosen.filter(({ identity }) => groupOf(identity.apiVersion) === groupOf(identityOf(from).apiVersion));
    return { objects: (near.length > 0 && !guessed ? near : chosen).map(({ object }) => object), guessed };
  }

  private fitting(from: JsonObject, { name, namespace, labels, sameController }: Reference): Member[] {
    const self = identityOf(from);
    const keys = name === undefined ? ["all", ...(sameController ? [controllerKey(from)] : [])] : [`name ${name}`];
    const [narrowest = []] = [...keys, ...labelKeys(labels)]
      .map((key) => this.members.get(`${familyOf(self)} ${key}`) ?? [])
      .sort((a, b) => a.length - b.length);
    return narrowest.filter(
      ({ identity, object }) =>
        (identity.namespace === "" || identity.namespace === (namespace ?? self.namespace)) &&
        (identity.name !== self.name || identity.kind !== self.kind) &&
        (!sameController || controllerKey(object) === controllerKey(from)) &&
        hasLabels(object, labels),
    );
  }
}
