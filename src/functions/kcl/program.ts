import { listAt, stringAt } from "../../kube/json.ts";
import type { Files, InputError, SourceRange } from "../../kube/source.ts";
import { cleanText } from "../../kube/text.ts";
import type { Evaluator } from "../../languages/evaluator.ts";
import {
  type KclModule,
  type KclReference,
  kclEntryFor,
  kclFilesOf,
  kclModuleAt,
  kclModuleFor,
  kclSourceOf,
  readKclDependencies,
  readKclModule,
} from "../../scenario/kcl-modules.ts";
import { baseName, folderOf, joinPath } from "../../scenario/paths.ts";
import type { StepEnvironment } from "../definition.ts";
import { call, IN_CACHE, IN_SCENARIO, type Program } from "./engine.ts";
import type { Spec } from "./input.ts";
import { missingDependency, missingSource } from "./missing.ts";

/** A step's code and dependencies, from the scenario and the module cache. Nothing is ever downloaded. */
export interface Found {
  readonly program: Program;
  /** Absent for inline code, and for a file that is run without its module's profile. */
  readonly module?: KclModule;
  /** What to say if the code imports a dependency that is nowhere, by the name that imports it. */
  readonly missing: ReadonlyMap<string, InputError>;
  /** Modules of the scenario that stand in for another version of themselves. */
  readonly otherVersions: readonly { readonly message: string; readonly range: SourceRange }[];
}

/** A module whose `folder` is as the engine names it. */
type Placed = KclModule;

const inScenario = (module: KclModule): Placed => ({ ...module, folder: IN_SCENARIO + module.folder });

/** The cache names a module's folder `<name>_<version>`. Without a version, the newest is taken. */
async function cachedModule(evaluator: Evaluator, { names, version }: KclReference): Promise<Placed | undefined> {
  for (const name of new Set(names)) {
    const manifests = Object.entries(await call<Record<string, string>>(evaluator, "cached", name));
    const versionOf = (file: string): string => (file.split("/")[1] ?? "").slice(name.length + 1);
    const modules = manifests
      .filter(([file]) => (version === undefined ? /^(?:v?\d|$)/.test(versionOf(file)) : versionOf(file) === version))
      .sort(([a], [b]) => versionOf(b).localeCompare(versionOf(a), "en", { numeric: true }))
      .map(([file, text]) => readKclModule(file, text));
    const found =
      modules.find((module) => module.name === names[0] || baseName(module.folder) === names[0]) ??
      modules.find(({ folder }) => `${folderOf(folder)}/` === IN_CACHE);
    if (found) return found;
  }
  return undefined;
}

/** A profile's entries are relative to the module, or start with a variable for its folder or a dependency's. */
function entriesOf({ folder, profile }: Placed, packages: ReadonlyMap<string, string>): string[] {
  const entries = listAt(profile, "entries").map((entry) => {
    const [, alias, path = ""] = /^(?:\$\{(?:([\w-]+):)?KCL_MOD\}\/?)?(.*)$/s.exec(stringAt(entry) ?? "") ?? [];
    return joinPath(packages.get(alias?.replaceAll("-", "_") ?? "") ?? folder, path) ?? "";
  });
  return entries.length > 0 ? entries : [folder];
}

/** The engine looks at a kcl.mod only to see where a module starts. */
function codeOf(
  inline: string,
  main: string | undefined,
  packages: Iterable<string>,
  files: Files,
): Record<string, string> {
  const own = (folder: string | undefined): string[] =>
    folder?.startsWith(IN_SCENARIO) ? [folder.slice(IN_SCENARIO.length)] : [];
  const paths = kclFilesOf({ inline, folder: own(main)[0] }, [...packages].flatMap(own), files);
  return Object.fromEntries(
    paths.map((path) => [IN_SCENARIO + path, path.endsWith(".k") ? cleanText(files.get(path) ?? "") : ""]),
  );
}

export async function findProgram(spec: Spec, environment: StepEnvironment, evaluator: Evaluator): Promise<Found> {
  const { input, embeddedFolder, scenario } = environment;
  const { files } = scenario;
  const source = spec.source ?? "";
  const range = input.locate(["spec", "source"]);
  const otherVersions: Found["otherVersions"][number][] = [];
  const standsIn = (module: KclModule, { version }: KclReference, range: SourceRange): void => {
    const message = `Version ${version} of ${module.name} is not in the KCL module cache, so the module in ${module.folder || "the top folder"} runs in its place, which is version ${module.version ?? "unknown"}.`;
    otherVersions.push({ message, range });
  };

  async function findMain(): Promise<{ readonly module: Placed; readonly file?: string } | undefined> {
    if (embeddedFolder !== undefined && (source === "" || source === "/src")) {
      return { module: inScenario(kclModuleAt(embeddedFolder, files)) };
    }
    const parsed = kclSourceOf(source);
    if (parsed.type === "inline") return undefined;
    const own = kclEntryFor(source, range.file, files, scenario.settings.mounts);
    const cached = !own?.exact && parsed.type === "remote" && (await cachedModule(evaluator, parsed.reference));
    if (cached) return { module: cached };
    if (!own) throw missingSource(source, parsed, range);
    const module = kclModuleAt(own.root, files);
    if (!own.exact && parsed.type === "remote") standsIn(module, parsed.reference, range);
    return { module: inScenario(module), file: own.entry === own.root ? undefined : IN_SCENARIO + own.entry };
  }

  const main = await findMain();
  const listed = readKclDependencies(spec.dependencies ?? "", (line, column) =>
    input.locateInString(["spec", "dependencies"], line, column),
  );
  const packages = new Map<string, string>();
  const missing = new Map<string, InputError>();
  const askers = [{ folder: IN_SCENARIO + folderOf(range.file), dependencies: listed }, ...(main ? [main.module] : [])];
  for (const asker of askers) {
    const from = asker.folder.startsWith(IN_SCENARIO) ? asker.folder.slice(IN_SCENARIO.length) : undefined;
    const manifest = asker !== askers[0] && from !== undefined ? joinPath(from, "kcl.mod") : undefined;
    const asked = manifest === undefined ? input.locate(["spec", "dependencies"]) : { file: manifest, line: 1 };
    for (const wanted of asker.dependencies.filter(({ alias }) => !packages.has(alias))) {
      const own = kclModuleFor(from === undefined ? { ...wanted, path: undefined } : wanted, from ?? "", files);
      const beside = from === undefined && wanted.path !== undefined ? joinPath(asker.folder, wanted.path) : undefined;
      if (beside?.startsWith(IN_CACHE)) {
        packages.set(wanted.alias, beside);
        continue;
      }
      const cached = own?.exact || wanted.path !== undefined ? undefined : await cachedModule(evaluator, wanted);
      const module = cached ?? (own && inScenario(own.module));
      if (!module) {
        missing.set(wanted.alias, missingDependency(wanted, manifest === undefined ? undefined : from, asked));
        continue;
      }
      if (own && !own.exact && !cached) standsIn(own.module, wanted, asked);
      packages.set(wanted.alias, module.folder);
      askers.push(module);
    }
  }

  const code = main ? { entries: main.file ? [main.file] : entriesOf(main.module, packages) } : { code: source };
  return {
    program: {
      ...code,
      files: codeOf(source, main?.module.folder, packages.values(), files),
      packages: Object.fromEntries(packages),
      overrides: spec.config?.overrides,
    },
    module: main?.file ? undefined : main?.module,
    missing,
    otherVersions,
  };
}
