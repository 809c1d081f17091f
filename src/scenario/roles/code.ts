import { builtInOfStep } from "../../functions/registry.ts";
import { isObject, type JsonObject, stringAt } from "../../kube/json.ts";
import { InputError } from "../../kube/source.ts";
import type { Folder } from "../folder.ts";
import { kclFilesOfStep } from "../kcl-modules.ts";
import { moduleName } from "../modules.ts";
import { baseName, folderOf, inFolder, isSetAside } from "../paths.ts";
import { foldersUpFrom, sharedFolders } from "../places.ts";
import { embeddedFunction } from "../project.ts";
import { directoryOf } from "../step-code.ts";
import { findTemplates } from "../templates.ts";
import { functionNameOf, type OwnedStep } from "./functions.ts";
import type { Loading } from "./loading.ts";

export function readSchema(folder: Folder, file: string): JsonObject {
  const { documents, error } = folder.read(file);
  if (error) throw error;
  const value = documents[0]?.value;
  if (isObject(value)) return value;
  throw new InputError("a schema must be an OpenAPI v3 document, which is a JSON object", { file, line: 1 });
}

/** The JSON files in the nearest folder of this name that is beside the XR or above it. */
export function jsonFilesNear({ repository, example }: Loading, name: string): string[] {
  const within = (folder: string): string[] =>
    repository.folder.listing
      .within(inFolder(folder, name))
      .filter((path) => path.endsWith(".json") && !isSetAside(path));
  return (
    foldersUpFrom(example.file)
      .map(within)
      .find((paths) => paths.length > 0) ?? []
  );
}

/** The files that a function's image would hold at this path. */
export function filesAt({ repository, settings, assigned }: Loading, path: string, near: string): readonly string[] {
  const { files, listing } = repository.folder;
  const place = findTemplates(path, files, settings.mounts, near);
  const paths = place === undefined ? [] : listing.within(place);
  assigned.giveFiles(paths, "code", "A step reads it as a template.");
  return paths;
}

/** The files that hold a step's code, other than CUE modules. */
export function codeOf(loading: Loading, owned: OwnedStep): readonly string[] {
  const { repository, assigned, settings } = loading;
  const { folder } = repository;
  const directory = directoryOf(owned.step);
  const named =
    directory === undefined || directory.includes("\n") ? [] : filesAt(loading, directory, owned.owner.file);
  const embedded = embeddedFunction(functionNameOf(owned), folder.files, owned.owner.file);
  const isKcl = (embedded?.language ?? builtInOfStep(owned.step)?.language?.id) === "kcl";
  const kcl = isKcl
    ? kclFilesOfStep(owned.step, embedded?.folder, owned.owner.file, folder.files, settings.mounts)
    : [];
  assigned.giveFiles(kcl, "code", "It is part of a step's KCL.");
  if (!embedded) return [...named, ...kcl];
  const paths = isKcl ? kcl : folder.listing.within(embedded.folder);
  assigned.giveFiles(paths, "code", `It is part of the embedded function ${baseName(embedded.folder)}.`);
  if (embedded.projectFile) assigned.giveFiles([embedded.projectFile], "functions", "It names the embedded functions.");
  return [...named, ...paths];
}

/** The module path that a step asks for. */
export function moduleOfStep({ step }: OwnedStep): string | undefined {
  return stringAt(step, "input", ...(builtInOfStep(step)?.code?.module ?? ["module"]))?.split("@")[0];
}

/** The nearest CUE module of each name. */
export function modulesNear({ repository }: Loading, file: string): string[] {
  const { folder, modules } = repository;
  const names = new Set<string>();
  const isFirst = (module: string): boolean => {
    const { path, major } = moduleName(folder.files, module);
    return !names.has(`${path}@${major}`) && Boolean(names.add(`${path}@${major}`));
  };
  const nearness = (module: string): number => sharedFolders(`${module}/`, file) + Number(module === folderOf(file));
  const kept = new Set(modules.toSorted((a, b) => nearness(b) - nearness(a)).filter(isFirst));
  return modules.filter((module) => kept.has(module));
}

export function moduleFiles({ repository, assigned }: Loading, module: string): string[] {
  const { files, listing } = repository.folder;
  const owned = listing.within(module).filter((path) => repository.moduleOf(path) === module);
  const sources = owned.filter((path) => path.endsWith(".cue"));
  const paths = sources.some((path) => files.get(path)?.includes("@embed(")) ? owned : sources;
  assigned.giveFiles(paths, "module", "It is part of a CUE module.");
  return paths;
}
