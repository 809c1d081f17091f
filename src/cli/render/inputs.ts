import { readdirSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join, sep } from "node:path";
import { compareBytes } from "../../kube/order.ts";
import { type Files, InputError } from "../../kube/source.ts";
import type { RenderInputs } from "../../scenario/load-render.ts";
import { listFolder, readText } from "../disk/read.ts";

export interface RenderPaths {
  /** The XR; or, with no Composition, the Operation. */
  readonly xr: string;
  readonly composition?: string;
  readonly functions?: string;
}

export interface InputFlags {
  readonly xrd?: string;
  readonly observedResources?: string;
  readonly requiredResources: readonly string[];
  readonly extraResources?: readonly string[];
  readonly watchedResource?: string;
  readonly requiredSchemas?: string;
  readonly functionCredentials?: string;
}

/** A file keeps the path that the user typed, so that messages name it as they know it. */
export function displayPath(...parts: string[]): string {
  return join(...parts).replaceAll(sep, "/");
}

/** Upstream expands `~/` itself, since a shell leaves it alone after `=` or a comma. */
export function withHome(path: string): string {
  return path.startsWith("~/") ? join(homedir(), path.slice(2)) : path;
}

/** The file itself, or a folder's YAML files in name order, without its subfolders. */
function yamlFiles(given: string | undefined): string[] {
  if (given === undefined) return [];
  const path = withHome(given);
  if (!statSync(path).isDirectory()) return [path];
  const names = readdirSync(path, { withFileTypes: true }).filter(
    (entry) => !entry.isDirectory() && /\.ya?ml$/.test(entry.name),
  );
  if (names.length === 0) throw new InputError(`no YAML files found in ${JSON.stringify(path)} (.yaml or .yml)`);
  return names.map(({ name }) => join(path, name)).sort(compareBytes);
}

function schemaFiles(given: string | undefined): string[] {
  if (given === undefined) return [];
  const folder = withHome(given);
  const paths = listFolder(folder).filter((path) => path.endsWith(".json"));
  if (paths.length === 0) throw new InputError(`no JSON files found in ${JSON.stringify(folder)}`);
  return paths.map((path) => join(folder, path));
}

/** Reads the files that the command line names, and says which role each has. */
export function readInputs(
  paths: RenderPaths,
  flags: InputFlags,
): { files: Files; roles: Omit<RenderInputs, "files"> } {
  const files = new Map<string, string>();
  const read = (given: string): string => {
    const path = withHome(given);
    const name = displayPath(path);
    if (!files.has(name)) files.set(name, readText(path));
    return name;
  };
  const readIfGiven = (path: string | undefined): string | undefined => (path === undefined ? undefined : read(path));
  // Upstream's parser splits the value of a repeatable flag at commas.
  const required = [...flags.requiredResources, ...(flags.extraResources ?? [])].flatMap((value) => value.split(","));
  const roles = {
    xr: read(paths.xr),
    composition: readIfGiven(paths.composition),
    xrd: readIfGiven(flags.xrd),
    watched: readIfGiven(flags.watchedResource),
    functions: yamlFiles(paths.functions).map(read),
    credentials: yamlFiles(flags.functionCredentials).map(read),
    observed: yamlFiles(flags.observedResources).map(read),
    required: required.flatMap(yamlFiles).map(read),
    schemas: schemaFiles(flags.requiredSchemas).map(read),
  };
  return { files, roles };
}
