import { type JsonObject, without } from "../kube/json.ts";
import { printYaml } from "../kube/print-yaml.ts";

type Resources = ReadonlyMap<string, JsonObject>;

const content = (object: JsonObject): string => printYaml(without(object, "metadata"));

/** From the strictest. A key often turns up in a tag or a name, so the second looks past it. */
const LIKENESSES: readonly ((key: string, object: JsonObject) => string)[] = [
  (_, object) => content(object),
  (key, object) => content(object).replaceAll(key.slice(key.lastIndexOf("/") + 1), "\0"),
];

/** For each deleted key, the created one that holds the same resource, if there is one. */
export function renames(deleted: Resources, created: Resources): Map<string, string> {
  const pairs = new Map<string, string>();
  for (const likeness of deleted.size > 0 ? LIKENESSES : []) {
    const taken = new Set(pairs.values());
    const candidates = new Map<string, string[]>();
    for (const [key, object] of [...created].filter(([key]) => !taken.has(key)).reverse()) {
      const like = likeness(key, object);
      const keys = candidates.get(like) ?? [];
      candidates.set(like, keys);
      keys.push(key);
    }
    for (const [key, object] of deleted) {
      const match = pairs.has(key) ? undefined : candidates.get(likeness(key, object))?.pop();
      if (match !== undefined) pairs.set(key, match);
    }
  }
  return pairs;
}
