import { groupOf, type Identity, versionOf } from "../../kube/identity.ts";
import { type JsonObject, own } from "../../kube/json.ts";
import { pluralOf } from "../../kube/kinds.ts";
import type { ResourceSelectorJson } from "../../protocol/messages.ts";
import { isSlip } from "../spelling.ts";

export interface Difference {
  readonly field: "apiVersion" | "kind" | "namespace" | "name" | "label";
  /** For a label, the selector's key. */
  readonly label?: string;
  /** Follows the object's name in a sentence. */
  readonly phrase: string;
  /** The selector's word and the object's, when putting one for the other would make them match. */
  readonly swap?: readonly [string, string];
  /** `slip`: probably a mistake. `close`: may well be meant. `far`: another object altogether. */
  readonly distance: "slip" | "close" | "far";
}

export interface Described {
  readonly identity: Identity;
  readonly labels: JsonObject;
}

export function typeDifferences(
  { apiVersion = "", kind = "", matchName }: ResourceSelectorJson,
  object: Identity,
): Difference[] {
  const found: Difference[] = [];
  if (kind !== object.kind) {
    const slip = isSlip(kind, object.kind) || kind.toLowerCase() === pluralOf(object.kind);
    found.push({
      field: "kind",
      phrase: `is a ${object.kind}, not a ${kind}`,
      swap: [kind, object.kind],
      distance: slip ? "slip" : "far",
    });
  }
  if (apiVersion !== object.apiVersion) {
    const phrase =
      groupOf(apiVersion) === groupOf(object.apiVersion)
        ? `is given at ${versionOf(object.apiVersion)}, not ${versionOf(apiVersion)} (a cluster that serves both would convert it)`
        : `has apiVersion ${object.apiVersion}, not ${apiVersion}`;
    // Unrelated groups share kind names such as Cluster, so only a name makes another group telling.
    const [wanted, given] = [apiVersion, object.apiVersion].map((each) => groupOf(each).replace(".m.", "."));
    const slip = matchName !== undefined || wanted === given || isSlip(wanted ?? "", given ?? "");
    found.push({
      field: "apiVersion",
      phrase,
      swap: [apiVersion, object.apiVersion],
      distance: slip ? "slip" : "close",
    });
  }
  return found;
}

function namespaceDifference({ namespace = "", matchName }: ResourceSelectorJson, object: Identity): Difference[] {
  if (namespace === object.namespace || (namespace === "" && matchName === undefined)) return [];
  if (namespace === "") {
    const phrase = `is in namespace ${object.namespace}, and a lookup by name without a namespace does not fall back on the XR's`;
    return [{ field: "namespace", phrase, distance: "slip" }];
  }
  if (object.namespace === "") {
    return [
      { field: "namespace", phrase: `has no namespace, and the selector asks in ${namespace}`, distance: "slip" },
    ];
  }
  const distance = matchName !== undefined || isSlip(namespace, object.namespace) ? "slip" : "close";
  return [
    {
      field: "namespace",
      phrase: `is in namespace ${object.namespace}, not ${namespace}`,
      swap: [namespace, object.namespace],
      distance,
    },
  ];
}

function nameDifference({ matchName }: ResourceSelectorJson, { name }: Identity): Difference[] {
  if (matchName === undefined || matchName === name) return [];
  const [short, long] = name.length < matchName.length ? [name, matchName] : [matchName, name];
  const overlaps = short.length >= 3 && (long.startsWith(short) || long.endsWith(short));
  return [
    {
      field: "name",
      phrase: `differs only in its name, which is not ${matchName}`,
      swap: [matchName, name],
      distance: isSlip(matchName, name) ? "slip" : overlaps ? "close" : "far",
    },
  ];
}

function labelDifference(key: string, wanted: string, labels: JsonObject): Difference[] {
  const given = own(labels, key);
  if (given === wanted) return [];
  if (given === undefined) {
    const spelt = Object.keys(labels).find(
      (other) =>
        labels[other] === wanted && (isSlip(key, other) || other.endsWith(`/${key}`) || key.endsWith(`/${other}`)),
    );
    if (spelt === undefined) return [{ field: "label", phrase: `has no label ${key}=${wanted}`, distance: "close" }];
    return [{ field: "label", phrase: `has the label ${spelt}, not ${key}`, swap: [key, spelt], distance: "slip" }];
  }
  if (typeof given !== "string") {
    return [
      {
        field: "label",
        phrase: `has the label ${key}: ${JSON.stringify(given)}, which is not a string until it is quoted`,
        distance: "slip",
      },
    ];
  }
  const slip = isSlip(wanted, given);
  return [
    {
      field: "label",
      phrase: `has the label ${key}=${given}, not ${wanted}`,
      swap: slip ? [wanted, given] : undefined,
      distance: slip ? "slip" : "close",
    },
  ];
}

/** Every way in which an object fails a selector. */
export function differences(selector: ResourceSelectorJson, { identity, labels }: Described): Difference[] {
  return [
    ...typeDifferences(selector, identity),
    ...namespaceDifference(selector, identity),
    ...nameDifference(selector, identity),
    ...Object.entries(selector.matchLabels?.labels ?? {}).flatMap(([key, value]) =>
      labelDifference(key, value, labels).map((difference) => ({ ...difference, label: key })),
    ),
  ];
}
