import { parse, TomlError } from "smol-toml";
import { PATH_SOURCE, REMOTE_SOURCE } from "../functions/kcl/descriptor.ts";
import { isObject, type JsonObject, listAt, objectAt, stringAt } from "../kube/json.ts";
import { memo } from "../kube/memo.ts";
import { type Files, InputError, type SourceRange } from "../kube/source.ts";
import { cleanText } from "../kube/text.ts";
import { neededKcl } from "./kcl-imports.ts";
import { listingOf } from "./listing.ts";
import { baseName, folderOf, inFolder, joinPath } from "./paths.ts";
import { foldersUpFrom, sharedFolders } from "./places.ts";
import { findTemplates } from "./templates.ts";

/** A module that a step's source or a kcl.mod asks for. */
export interface KclReference {
  /** The name that code imports it by. */
  readonly alias: string;
  /** The names that its package or folder may have. */
  readonly names: readonly string[];
  /** A tag, commit or branch. */
  readonly version?: string;
  /** For a dependency on a folder. */
  readonly path?: string;
  /** The arguments of the `kcl mod add` that downloads it. */
  readonly add: readonly string[];
}

export interface KclModule {
  readonly folder: string;
  readonly name: string;
  readonly version?: string;
  readonly dependencies: readonly KclReference[];
  /** The `[profile]` table. */
  readonly profile: JsonObject;
}

type LocateLine = (line: number, column: number) => SourceRange;

function readToml(text: string, locate: LocateLine): JsonObject {
  try {
    return JSON.parse(JSON.stringify(parse(cleanText(text))));
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    throw new InputError(error.message.split("\n")[0] ?? "", locate(error.line, error.column));
  }
}

const lastSegment = (address: string): string => baseName(address.replace(/\/+$/, "")).replace(/\.git$/, "");

function dependenciesIn(table: JsonObject | undefined): KclReference[] {
  return Object.entries(table ?? {}).map(([name, value]) => {
    const alias = name.replaceAll("-", "_");
    if (!isObject(value)) return { alias, names: [name], version: String(value), add: [`${name}:${value}`] };
    const [oci, git, part] = ["oci", "git", "package"].map((key) => stringAt(value, key));
    const pin = ["tag", "commit", "branch"].find((key) => stringAt(value, key));
    const version = stringAt(value, pin ?? "version");
    const from = git ? ["--git", git] : [oci ?? (version && !pin ? `${name}:${version}` : name)];
    const names = [part ?? [], name, lastSegment(oci ?? git ?? name)].flat();
    return {
      alias,
      names,
      version,
      path: stringAt(value, "path"),
      add: [...from, ...(pin ? [`--${pin}`, version ?? ""] : [])],
    };
  });
}

/** A step's `dependencies`. */
export function readKclDependencies(text: string, locate: LocateLine): KclReference[] {
  return dependenciesIn(readToml(text, locate));
}

export function readKclModule(file: string, text: string): KclModule {
  const manifest = readToml(text, (line, column) => ({ file, line, column }));
  return {
    folder: folderOf(file),
    name: stringAt(manifest, "package", "name") ?? "",
    version: stringAt(manifest, "package", "version"),
    dependencies: dependenciesIn(objectAt(manifest, "dependencies")),
    profile: objectAt(manifest, "profile") ?? {},
  };
}

function unlessMalformed<T>(read: () => readonly T[]): readonly T[] {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
}

/** A kcl.mod that does not parse is an error only for the step that runs it. */
const modulesIn = memo((files: Files): KclModule[] =>
  listingOf(files)
    .called("kcl.mod")
    .flatMap((file) => unlessMalformed(() => [kclModuleAt(folderOf(file), files)])),
);

/** What a module needs to run: not its tests. */
function isKclSource(path: string): boolean {
  return /(?<!_test)\.k$|(?:^|\/)kcl\.mod$/.test(path);
}

function holdsKcl(place: string | undefined, files: Files): place is string {
  return (
    place !== undefined &&
    listingOf(files)
      .within(place)
      .some((file) => file.endsWith(".k"))
  );
}

export function kclModuleAt(folder: string, files: Files): KclModule {
  const file = inFolder(folder, "kcl.mod");
  return readKclModule(file, files.get(file) ?? "");
}

const sameName = (a: string, b: string): boolean => a.replaceAll("-", "_") === b.replaceAll("-", "_");
const sameVersion = (a = "", b = ""): boolean => a.replace(/^v/, "") === b.replace(/^v/, "");

/** The scenario's module of this name, nearest to the file or folder that asks. `exact` if it is the version asked for. */
export function kclModuleFor(
  { names, version, path }: KclReference,
  from: string,
  files: Files,
): { readonly module: KclModule; readonly exact: boolean } | undefined {
  const folder = path === undefined ? undefined : joinPath(from, path);
  if (holdsKcl(folder, files)) {
    return { module: kclModuleAt(folder, files), exact: true };
  }
  const nearness = ({ folder }: KclModule): number => sharedFolders(`${folder}/`, `${from}/`);
  const named = modulesIn(files)
    .filter((module) => names.some((name) => sameName(name, module.name) || name === baseName(module.folder)))
    .sort((a, b) => nearness(b) - nearness(a));
  const exact = named.find(
    (module) => version === undefined || sameVersion(module.version, version) || module.folder.endsWith(`_${version}`),
  );
  const module = exact ?? named[0];
  return module && { module, exact: exact !== undefined };
}

export type KclSource =
  | { readonly type: "inline" }
  | { readonly type: "path" }
  | { readonly type: "remote"; readonly reference: KclReference; readonly address: string };

export function kclSourceOf(source: string): KclSource {
  if (PATH_SOURCE.test(source)) return { type: "path" };
  if (!REMOTE_SOURCE.test(source)) return { type: "inline" };
  const [written = "", query] = source
    .trim()
    .replace(/^git::/, "")
    .split("?");
  const [, address = written, suffix] = /^(oci:.*\/[^/:]+):([^/]+)$/.exec(written) ?? [];
  const options = new URLSearchParams(query);
  const pin = ["tag", "commit", "branch", "ref"].find((key) => options.has(key));
  const version = options.get(pin ?? "") ?? suffix;
  const [, host, owner, repository] =
    address.replace(/^\w+:\/\/|^git@/, "").match(/^([^/:]+)[/:]([^/]+)\/([^/]+)/) ?? [];
  const isOci = address.startsWith("oci:");
  const from = isOci || !repository ? [address] : ["--git", `https://${host}/${owner}/${repository}`];
  const add =
    version === undefined ? from : [...from, `--${pin === undefined || pin === "ref" ? "tag" : pin}`, version];
  const names = [lastSegment(address), ...(isOci || !repository ? [] : [lastSegment(repository)])];
  return { type: "remote", address, reference: { alias: "", names, version, add } };
}

/** The file or folder of the scenario that holds a step's code, if it is not inline. */
export function kclEntryFor(
  source: string,
  near: string,
  files: Files,
  mounts: ReadonlyMap<string, string>,
): { readonly entry: string; readonly root: string; readonly exact: boolean } | undefined {
  const parsed = kclSourceOf(source);
  if (parsed.type === "inline") return undefined;
  if (parsed.type === "remote" && !parsed.address.endsWith(".k")) {
    const reference = { ...parsed.reference, names: parsed.reference.names.slice(0, 1) };
    const found = kclModuleFor(reference, folderOf(near), files);
    if (found) return { entry: found.module.folder, root: found.module.folder, exact: found.exact };
    if (parsed.address.startsWith("oci:")) return undefined;
  }
  const path = parsed.type === "path" ? source.trim() : parsed.address;
  const entry = [
    joinPath(folderOf(near), path),
    findTemplates(path, files, mounts, near),
    findTemplates(`${path}.k`, files, mounts, near),
  ].find((place) => holdsKcl(place, files));
  if (entry === undefined) return undefined;
  const folder = files.has(entry) ? folderOf(entry) : entry;
  const root = foldersUpFrom(inFolder(folder, "kcl.mod")).find((above) => files.has(inFolder(above, "kcl.mod")));
  return { entry, root: root ?? folder, exact: true };
}

export function kclFilesOf(
  own: { readonly inline: string; readonly folder?: string },
  dependencies: readonly string[],
  files: Files,
): string[] {
  const filesIn = (folder: string): string[] => listingOf(files).within(folder).filter(isKclSource);
  return neededKcl(own, dependencies, filesIn, (path) => files.get(path) ?? "");
}

/** The files of the scenario that a step's KCL may read. What does not parse is left for the step to report. */
export function kclFilesOfStep(
  step: JsonObject,
  embeddedFolder: string | undefined,
  near: string,
  files: Files,
  mounts: ReadonlyMap<string, string>,
): string[] {
  const spec = objectAt(step, "input", "spec");
  const root = kclEntryFor(stringAt(spec, "source") ?? "", near, files, mounts)?.root ?? embeddedFolder;
  const folders = new Set(root === undefined ? [] : [root]);
  const follow = (from: string, dependencies: () => readonly KclReference[]): void => {
    for (const wanted of unlessMalformed(dependencies)) {
      for (const found of unlessMalformed(() => [kclModuleFor(wanted, from, files)]))
        if (found) folders.add(found.module.folder);
    }
  };
  follow(folderOf(near), () =>
    readKclDependencies(stringAt(spec, "dependencies") ?? "", () => ({ file: near, line: 1 })),
  );
  for (const folder of folders) follow(folder, () => kclModuleAt(folder, files).dependencies);
  const settings = listAt(spec, "config", "settings").flatMap(
    (path) => findTemplates(String(path), files, mounts, near) ?? [],
  );
  return [...kclFilesOf({ inline: stringAt(spec, "source") ?? "", folder: root }, [...folders], files), ...settings];
}
