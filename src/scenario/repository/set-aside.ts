import { groupOf, identityOf } from "../../kube/identity.ts";
import { isObject, type Json, listAt, objectAt, stringAt, valueAt } from "../../kube/json.ts";
import { controllerOf } from "../../kube/metadata.ts";
import type { SourceDocument } from "../../kube/source.ts";
import type { Folder } from "../folder.ts";
import { isComposed } from "../objects.ts";
import { baseName, folderOf, foldersAbove, joinPath, stemOf } from "../paths.ts";

/** Files of packaging and tooling, which describe a repository and are never objects of a cluster. */
const TOOLING =
  /^(?:meta\.(?:pkg|dev)\.(?:crossplane|upbound)\.io|dev\.crossplane\.io|render\.crossplane\.io|kustomize\.config\.k8s\.io|kind\.x-k8s\.io|skaffold|backstage\.io|chainsaw\.kyverno\.io|kuttl\.dev)$/;

export function isTooling({ object }: SourceDocument): boolean {
  return TOOLING.test(groupOf(identityOf(object).apiVersion));
}

/** The folder of the CUE module that a file is part of. */
export function moduleFinder(folder: Folder, modules: readonly string[]): (path: string) => string | undefined {
  const folders = new Set(modules);
  const embeds = new Map<string, string>();
  const isEmbedded = (module: string, path: string): boolean => {
    const sources = (): string[] => folder.listing.within(module).filter((each) => each.endsWith(".cue"));
    const attributes =
      embeds.get(module) ??
      sources()
        .flatMap((each) => folder.files.get(each)?.match(/@embed\(.*/g) ?? [])
        .join("\n");
    embeds.set(module, attributes);
    return [baseName(path), ...foldersAbove(path).map((each) => `${baseName(each)}/`)].some((name) =>
      attributes.includes(name),
    );
  };
  // A module that shares its folder with manifests owns only CUE files and those that they embed.
  const isShared = (module: string): boolean =>
    module === "" || ["xr", "composition"].some((name) => folder.listing.dataFiles(module, name).length > 0);
  return (path) => {
    const module = folders.size > 0 ? [...foldersAbove(path), ""].find((above) => folders.has(above)) : undefined;
    if (module === undefined || !isShared(module)) return module;
    return path.endsWith(".cue") || path.includes("cue.mod/") || isEmbedded(module, path) ? module : undefined;
  };
}

function assertedFiles(value: Json): string[] {
  if (Array.isArray(value)) return value.flatMap(assertedFiles);
  if (!isObject(value)) return [];
  const own = ["assert", "error", "patch"].flatMap((key) => stringAt(value, key, "file") ?? []);
  return [...own, ...Object.values(value).flatMap(assertedFiles)];
}

/** The files that a Chainsaw test asserts, or that a Kustomization uses as patches. They hold parts of objects. */
export function fragmentsNamedBy({ file, object }: SourceDocument): string[] {
  const patches = [...listAt(object, "patches"), ...listAt(object, "patchesStrategicMerge")];
  const written = /^kustomization$/i.test(stemOf(file))
    ? patches.flatMap((patch) => (typeof patch === "string" ? patch : (stringAt(patch, "path") ?? [])))
    : object.kind === "Test"
      ? assertedFiles(object)
      : [];
  return written.flatMap((path) => joinPath(folderOf(file), path) ?? []);
}

const OUTPUT_FOLDER = /(?:^|\/)(?:goldens?|golden[-_]files|_*snapshots_*|asserts?|assertions|expectations|_output)\//i;
const OUTPUT_NAME = /^(?:\d+[-_])?(?:assert|expect)|(?:^|[-_.])(?:asserts?|assertions?|errors|expected|golden|snap)$/i;
const STATE_FOLDER = /(?:^|\/)(?:mocks|observed|(?:observed|extra|required)[-_]?resources)\//i;
const STATE_NAME = /(?:^|[-_.])observed$|(?:^|[-_.])(?:observed|extra|required)[-_]?resources$/i;
const INPUT_NAME = /^(?:xr|claim|composition|definition|xrd|functions)$/i;

/** Whether its path says that a file holds what a test expects. */
export function isExpectation(path: string): boolean {
  return OUTPUT_NAME.test(stemOf(path)) || (OUTPUT_FOLDER.test(path) && !INPUT_NAME.test(stemOf(path)));
}

const MACHINERY = ["crossplane", "resourceRefs", "compositionRef", "compositionRevisionRef", "compositionUpdatePolicy"];

/** An XR as `crossplane render` prints it, or as a test asserts it: it has a status, and none that a person wrote. */
export function isOutput({ object }: SourceDocument): boolean {
  const status = objectAt(object, "status");
  if (!status) return valueAt(object, "spec") === undefined && Object.keys(object).some((key) => key.startsWith("("));
  const isRendered = listAt(status, "conditions").some(
    (condition) => stringAt(condition, "lastTransitionTime") === "2024-01-01T00:00:00Z",
  );
  return isRendered || Object.keys(objectAt(object, "spec") ?? {}).every((key) => MACHINERY.includes(key));
}

/** An XR that is there to be observed or looked up. */
export function isState(document: SourceDocument): boolean {
  const { file, object } = document;
  if (isComposed(document) || controllerOf(object)) return true;
  if (STATE_NAME.test(stemOf(file)) && !/^(?:xr|claim)[-_.]/i.test(stemOf(file))) return true;
  if (/^observed/i.test(stemOf(file)) && object.status !== undefined) return true;
  const isMock = object.status !== undefined || /(?:^|\/)(?:mocks|observed)\//i.test(file);
  return isMock && STATE_FOLDER.test(file) && !INPUT_NAME.test(stemOf(file));
}
