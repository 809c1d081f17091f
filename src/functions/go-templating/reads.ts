import type { Path } from "../../kube/json.ts";
import type { Read } from "../../trace/notes.ts";

/** The value that a path from the top of the request stands for. One that takes a wrong turn stays as it is. */
export function readOf(path: Path): Read {
  const [top, second, third, fourth, fifth] = path;
  const is = (step: Path[number] | undefined, key: string): boolean => step === undefined || step === key;
  const named = (from: Read["from"], name: typeof top, rest: Path): Read =>
    name === undefined ? { from, path: [] } : { from, name: String(name), path: rest };
  if (top === "context") return { from: "context", path: path.slice(1) };
  if (top === "observed" && second === "composite" && is(third, "resource")) return { from: "xr", path: path.slice(3) };
  if (top === "observed" && second === "resources") {
    if (is(fourth, "resource")) return named("resource", third, path.slice(4));
    if (fourth === "connectionDetails") return named("connection", third, path.slice(4));
  }
  if ((top === "requiredResources" || top === "extraResources") && is(third, "items") && is(fifth, "resource")) {
    return named("lookup", second, [...path.slice(3, 4), ...path.slice(5)]);
  }
  return { from: "other", path };
}
