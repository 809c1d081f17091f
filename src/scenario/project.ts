import { builtInCalled } from "../functions/registry.ts";
import { groupOf, identityOf } from "../kube/identity.ts";
import { isObject, type JsonObject, listAt, stringAt } from "../kube/json.ts";
import { memo } from "../kube/memo.ts";
import { type Files, InputError, locatorWithin, type SourceDocument } from "../kube/source.ts";
import { readObjects } from "../kube/yaml/read.ts";
import { type Listing, listingOf } from "./listing.ts";
import { baseName, folderOf, inFolder, isSetAside, joinPath } from "./paths.ts";
import { best, sharedFolders } from "./places.ts";

/** A function whose sources are in a Crossplane project. */
export interface EmbeddedFunction {
  /** The `functionRef` name that calls it. */
  readonly name: string;
  readonly folder: string;
  /** Absent if no builder would take the folder. */
  readonly language?: "kcl" | "python" | "go" | "template";
  readonly projectFile?: string;
}

const PROJECT_FILES = ["crossplane-project.yaml", "upbound.yaml"];

/** A package's or a project's own description. */
export function isPackageFile({ object }: SourceDocument): boolean {
  const group = groupOf(identityOf(object).apiVersion);
  return /^(?:meta\.pkg\.crossplane|meta\.dev\.upbound|dev\.crossplane)\.io$/.test(group);
}

/** The name that the package manager gives a package: its repository as a DNS label, in which `_` leaves no trace. */
function installedName(reference: string): string {
  const path = reference.replace(/@.*/, "").replace(/:[^/]*$/, "");
  const repository = path.replace(/^(?:[^/]*[.:][^/]*|localhost)\//, "");
  const label = repository.slice(0, 63).replaceAll(/[./:]/g, "-");
  return label.replaceAll(/[^a-z0-9-]/g, "").replaceAll(/^-+|-+$/g, "");
}

/** The Functions that a package's or project's dependencies install. */
export function dependedFunctions(document: SourceDocument): SourceDocument[] {
  return ["dependsOn", "dependencies"].flatMap((field) =>
    listAt(document.object, "spec", field).flatMap((entry, index): SourceDocument[] => {
      const dependency = isObject(entry) && isObject(entry.xpkg) ? entry.xpkg : entry;
      const isFunction = stringAt(dependency, "kind") === "Function";
      const source = isFunction ? stringAt(dependency, "package") : stringAt(dependency, "function");
      if (!source) return [];
      const version = stringAt(dependency, "version") ?? "";
      const object: JsonObject = {
        apiVersion: "pkg.crossplane.io/v1",
        kind: "Function",
        metadata: { name: installedName(source) },
        spec: { package: /^v\d[\w.-]*$/.test(version) ? `${source}:${version}` : source },
      };
      const { locate } = locatorWithin(document, ["spec", field, index]);
      return [{ file: document.file, object, locate: () => locate([]), locateInString: () => locate([]) }];
    }),
  );
}

/** In the order in which crossplane/cli asks its builders. `main.py` is the `up` command's Python. */
function languageIn(folder: string, listing: Listing): EmbeddedFunction["language"] {
  const has = (name: string): boolean => listing.within(`${folder}/${name}`).length > 0;
  if (has("kcl.mod")) return "kcl";
  if ((has("pyproject.toml") && has("function")) || has("main.py")) return "python";
  if (has("go.mod")) return "go";
  return listing.within(folder).every((path) => /\.(?:go)?tmpl$/.test(path) || baseName(path).startsWith("."))
    ? "template"
    : undefined;
}

function subfolders(parent: string, listing: Listing): string[] {
  const start = inFolder(parent, "").length;
  const below = listing.within(parent).filter((path) => path.includes("/", start));
  return [...new Set(below.map((path) => path.slice(0, path.indexOf("/", start))))];
}

function functionsOf(projectFile: string, files: Files): EmbeddedFunction[] {
  const listing = listingOf(files);
  let project: JsonObject | undefined;
  try {
    project = readObjects(projectFile, files.get(projectFile) ?? "")[0]?.object;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
  const repository = stringAt(project, "spec", "repository");
  const parent = joinPath(folderOf(projectFile), stringAt(project, "spec", "paths", "functions") || "functions");
  if (repository === undefined || parent === undefined) return [];
  const declared = listAt(project, "spec", "functions").map((each) => stringAt(each, "directory", "name"));
  return subfolders(parent, listing)
    .filter((folder) => declared.length === 0 || declared.includes(baseName(folder)))
    .map((folder) => ({
      name: installedName(`${repository}_${baseName(folder)}`),
      folder,
      language: languageIn(folder, listing),
      projectFile,
    }));
}

/** The functions of every project among the files. */
export const embeddedFunctions = memo((files: Files): readonly EmbeddedFunction[] => {
  const projects = PROJECT_FILES.flatMap((name) => listingOf(files).called(name)).filter((file) => files.has(file));
  return projects.flatMap((file) => functionsOf(file, files));
});

/** Without its project's file, a function is known only by the folder name that its own name ends in. */
function bySuffix(name: string, files: Files): EmbeddedFunction[] {
  const listing = listingOf(files);
  const inProjects = new Set(embeddedFunctions(files).map(({ folder }) => folder));
  const folders = listing
    .called("functions")
    .flatMap((parent) => subfolders(parent, listing))
    .filter((folder) => !inProjects.has(folder) && !isSetAside(folder))
    .filter((folder) => name.endsWith(baseName(folder).replaceAll("_", "-")));
  const found = folders.map((folder) => ({ name, folder, language: languageIn(folder, listing) }));
  const built = found.filter(({ language }) => language !== undefined);
  return best(built, ({ folder }) => baseName(folder).length);
}

/** The embedded function that a `functionRef` names. `near` is the file of the step that calls it. */
export function embeddedFunction(functionRef: string, files: Files, near = ""): EmbeddedFunction | undefined {
  const named = embeddedFunctions(files).filter(({ name }) => name === functionRef);
  const found = named.length > 0 || builtInCalled(functionRef) ? named : bySuffix(functionRef, files);
  return best(found, ({ folder }) => sharedFolders(folder, near))[0];
}
