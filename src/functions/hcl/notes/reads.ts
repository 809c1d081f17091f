import type { Path } from "../../../kube/json.ts";
import type { Read } from "../../../trace/notes.ts";
import type { Variables } from "../variables.ts";

/** A path that starts at `req` or `self`, for one that may start at the id of a stored object. */
export function fromVariable([root, ...rest]: Path, { places }: Variables): Path | undefined {
  const start = typeof root === "number" ? places.get(root) : root && [root];
  return start ? [...start, ...rest] : undefined;
}

/** The values of the request that paths stand for. `self` is the composed resource that `self` is about. */
export function readsOf(paths: readonly Path[], variables: Variables, self?: string): Read[] {
  return paths.flatMap((each) => {
    const [root, table, ...rest] = fromVariable(each, variables) ?? [];
    if (root !== "self") return [readInRequest(table, rest, variables)];
    const isValue = table === "resource" || table === "connection";
    return isValue && self !== undefined ? [{ from: table, name: self, path: rest }] : [];
  });
}

function readInRequest(table: Path[number] | undefined, path: Path, { collections }: Variables): Read {
  const [key, index] = path;
  const named = (from: Read["from"], name: typeof key, skipped: number): Read =>
    name === undefined ? { from, path: [] } : { from, name: String(name), path: path.slice(skipped) };
  const member = typeof index === "number" ? collections.get(String(key))?.[index] : undefined;
  switch (table) {
    case "composite":
      return { from: "xr", path };
    case "context":
      return { from: "context", path };
    case "extra_resources":
      return named("lookup", key, 1);
    case "resource":
    case "connection":
      return named(table, key, 1);
    case "resources":
      return named("resource", member, 2);
    case "connections":
      return named("connection", member, 2);
    default:
      return { from: "other", path: [] };
  }
}
