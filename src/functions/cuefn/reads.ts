import type { Path } from "../../kube/json.ts";
import type { Read } from "../../trace/notes.ts";
import { ENVIRONMENT_KEY } from "../sdk/context.ts";

/** The value of the request that a path in `out.input` stands for. */
export function readOf(path: Path): Read {
  const [field, key, ...rest] = path;
  const named = key === undefined ? {} : { name: String(key) };
  if (field === "spec" || field === "metadata") return { from: "xr", path };
  if (field === "environment") return { from: "context", path: [ENVIRONMENT_KEY, ...path.slice(1)] };
  if (field === "observedResources") return { from: "resource", ...named, path: rest };
  return field === "requiredResources" ? { from: "lookup", ...named, path: rest } : { from: "other", path: [] };
}
