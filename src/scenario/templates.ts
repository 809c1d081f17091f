import { type JsonObject, stringAt } from "../kube/json.ts";
import type { Files } from "../kube/source.ts";
import { baseName, foldersAbove, isSetAside, isWithin } from "./paths.ts";

function segmentsOf(path: string): string[] {
  return path.split("/").filter((segment) => segment !== "" && segment !== ".");
}

/** The place that the deepest mount above a path gives it. */
function mounted(path: string, mounts: ReadonlyMap<string, string>): string | undefined {
  const [deepest] = [...mounts]
    .map(([from, to]) => ({ from: segmentsOf(from).join("/"), to }))
    .filter(({ from }) => isWithin(path, from))
    .sort((a, b) => b.from.length - a.from.length);
  return deepest && segmentsOf(`${deepest.to}/${path.slice(deepest.from.length)}`).join("/");
}

/** The file or folder of the scenario that a path in a function's image stands for. */
export function findTemplates(path: string, files: Files, mounts: ReadonlyMap<string, string>): string | undefined {
  const places = new Set([...files.keys()].flatMap((file) => [file, ...foldersAbove(file)]));
  const segments = segmentsOf(path);
  const mount = mounted(segments.join("/"), mounts);
  if (mount !== undefined) return mount === "" || places.has(mount) ? mount : undefined;
  if (places.has(segments.join("/"))) return segments.join("/");
  for (let dropped = 0; dropped < segments.length; dropped++) {
    const suffix = `/${segments.slice(dropped).join("/")}`;
    const matches = [...places].filter((place) => `/${place}`.endsWith(suffix) && !isSetAside(`${place}/`));
    if (matches.length > 0) return matches.length === 1 ? matches[0] : undefined;
  }
  // A ConfigMap made from templates.tmpl is often mounted at /templates.
  const stems = [...files.keys()].filter(
    (file) => /\.(?:tmpl|gotmpl|tpl)$/.test(file) && baseName(file).split(".")[0] === segments.at(-1),
  );
  return stems.length === 1 ? stems[0] : undefined;
}

/** A Crossplane project names an embedded function after its repository, followed by the function's folder. */
export function embeddedTemplates(functionRef: string, files: Files): string | undefined {
  let longest: { folder: string; length: number } | undefined;
  for (const path of files.keys()) {
    if (!path.endsWith("tmpl")) continue;
    const [, folder, leaf] = /^((?:.*\/)?functions\/([^/]+))\/.*\.(?:gotmpl|tmpl)$/.exec(path) ?? [];
    if (folder === undefined || leaf === undefined || !functionRef.endsWith(leaf.replaceAll("_", "-"))) continue;
    if (leaf.length > (longest?.length ?? 0)) longest = { folder, length: leaf.length };
  }
  return longest?.folder;
}

/** The file or folder that holds a step's templates, if they are not inline. */
export function templatesOf(step: JsonObject, files: Files, mounts: ReadonlyMap<string, string>): string | undefined {
  const path = stringAt(step, "input", "fileSystem", "dirPath");
  const found = path === undefined ? undefined : findTemplates(path, files, mounts);
  return found ?? embeddedTemplates(stringAt(step, "functionRef", "name") ?? "", files);
}
