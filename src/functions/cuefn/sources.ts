import type { Files } from "../../kube/source.ts";
import { moduleFile, moduleName } from "../../scenario/modules.ts";
import type { Scenario } from "../../scenario/scenario.ts";

export type ModuleFiles = Pick<Scenario, "files" | "cueModules">;

/** What the binary builds from. */
export interface Sources {
  readonly folder: string;
  /** The folder of each other module that it needs, by path and major version. */
  readonly dependencies: Record<string, string>;
  readonly files: Record<string, string>;
}

interface LocalModule {
  readonly folder: string;
  /** Without a version. Empty when module.cue is too broken to tell. */
  readonly path: string;
  readonly major: string;
  readonly description: string;
}

export function prefixOf(folder: string): string {
  return folder === "" ? "" : `${folder}/`;
}

export function localModules({ files, cueModules }: ModuleFiles): LocalModule[] {
  return cueModules.map((folder) => ({
    folder,
    ...moduleName(files, folder),
    description: files.get(moduleFile(folder)) ?? "",
  }));
}

/** A folder stands for its module at every version. One with a broken module.cue is tried last, to show its error. */
export function findModule(modules: readonly LocalModule[], path: string, major: string): LocalModule | undefined {
  const named = modules.filter((module) => module.path === path);
  return named.find((module) => module.major === major) ?? named[0] ?? modules.find((module) => module.path === "");
}

export function sourcesOf(scenario: ModuleFiles, folder: string): Sources {
  const modules = localModules(scenario);
  const needed = new Set(modules.filter((module) => module.folder === folder));
  for (const { description } of needed) {
    for (const other of modules) if (description.includes(`"${other.path}@`)) needed.add(other);
  }
  const dependencies = [...needed].filter((module) => module.folder !== folder);
  return {
    folder,
    dependencies: Object.fromEntries(dependencies.map(({ path, major, folder }) => [`${path}@${major}`, folder])),
    files: Object.fromEntries([...needed].flatMap((module) => filesOf(scenario.files, module.folder))),
  };
}

/** Other files are left out unless they may be embedded, so that an edit of an XR beside the module costs no build. */
function filesOf(files: Files, folder: string): [string, string][] {
  const inside = [...files].filter(([name]) => name.startsWith(prefixOf(folder)));
  const code = inside.filter(([name]) => name.endsWith(".cue"));
  return code.some(([, text]) => text.includes("@embed")) ? inside : code;
}
