import { type JsonObject, objectAt, valueAt } from "../../kube/json.ts";
import { bind, blocksAround, entryOf, ownText, pathValue, type ScopeAt } from "../completion.ts";

const SKIPPED = /(?:#|\/\/).*|"(?:[^"\\\n]|\\.)*"/;
const HEADER = /^\s*(resources?|template)(?:\s+"?([\w-]+)"?)?\s*$/;
const FOR_EACH = /^\s*for_each\s*=\s*(?:\w+\()*(\S+)/m;
const FOR = /^\s*for\s+(?:([\w-]+)\s*,\s*)?([\w-]+)\s+in\s+(?:\w+\()*(\S+)/;

/** The function leaves a collection's `self.resources`, and its members' `self.resource`, null. */
export const scopeAt: ScopeAt = (code, offset, seen) => {
  const scope = new Map(seen);
  const extendSelf = (fields: JsonObject): void => bind(scope, "self", { ...objectAt(scope.get("self")), ...fields });
  for (const block of blocksAround(code, offset, SKIPPED)) {
    const [, type, name = ""] = HEADER.exec(code.slice(code.lastIndexOf("\n", block.start) + 1, block.start)) ?? [];
    const text = ownText(code, block, SKIPPED);
    const observed = (field: string) => valueAt(scope.get("req"), field, name) ?? null;
    if (type === "resource") extendSelf({ name, resource: observed("resource"), connection: observed("connection") });
    if (type === "template") extendSelf({ name: "", resource: null, connection: null });
    if (type === "resources") {
      const { key = null, value = null } = entryOf(pathValue(FOR_EACH.exec(text)?.[1] ?? "", scope));
      extendSelf({ basename: name, resources: null, connections: null });
      bind(scope, "each", { key, value });
    }
    const [, key, item, collection = ""] = FOR.exec(text) ?? [];
    const entry = entryOf(pathValue(collection, scope));
    bind(scope, key, entry.key);
    bind(scope, item, entry.value);
  }
  return scope;
};
