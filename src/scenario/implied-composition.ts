import type { FunctionDescriptor } from "../functions/descriptor.ts";
import { BUILT_INS, languageOfFile } from "../functions/registry.ts";
import { identityOf } from "../kube/identity.ts";
import { type JsonObject, stringAt, withValue } from "../kube/json.ts";
import { type Files, InputError, type Locator, type SourceDocument } from "../kube/source.ts";
import { countLines } from "../kube/text.ts";
import { locatorAt } from "../kube/yaml/locator.ts";
import { wishOf } from "./compositions.ts";
import type { Folder } from "./folder.ts";
import { moduleFile, moduleName } from "./modules.ts";
import { nameOf } from "./objects.ts";
import { isSetAside, isWithin } from "./paths.ts";
import { foldersUpFrom } from "./places.ts";

/** Code that can run as a pipeline of one step, without a Composition. */
export interface LoneCode {
  readonly function: string;
  readonly input: JsonObject;
  readonly locator: Locator;
  /** The loose files that it is made of. */
  readonly files: readonly string[];
}

const RUNS_MODULES = BUILT_INS.find(({ impliedInput, code }) => impliedInput && code?.module);

/** The function that runs a file like this one when there is no Composition. */
export function runnerOfLoose(path: string): FunctionDescriptor | undefined {
  const language = languageOfFile(path);
  return language && BUILT_INS.find((each) => each.language === language && each.impliedInput && each.code?.archived);
}

function loneModule(files: Files, modules: readonly string[]): LoneCode | undefined {
  const isImported = (folder: string): boolean =>
    modules.some(
      (other) => other !== folder && files.get(moduleFile(other))?.includes(`"${moduleName(files, folder).path}@`),
    );
  const mains = modules.filter((folder) => !isImported(folder));
  const [folder = modules[0], second] = mains;
  if (folder === undefined || !RUNS_MODULES) return undefined;
  const range = { file: moduleFile(folder), line: 1 };
  if (second !== undefined) {
    const names = mains.map((each) => each || ".").join(", ");
    throw new InputError(`several CUE modules could run (${names}); add a Composition whose step names one`, range);
  }
  const { path, major } = moduleName(files, folder);
  if (path === "")
    throw new InputError('the module has no name; add a line such as module: "example.org/app@v0"', range);
  const { name, impliedInput = {}, code } = RUNS_MODULES;
  const input = withValue(impliedInput, code?.module?.map(String) ?? [], `${path}@${major}.0.0`);
  return { function: name, input, locator: locatorAt(range), files: [] };
}

function looseFiles(files: Files, paths: readonly string[]): LoneCode | undefined {
  const [first = ""] = paths;
  const runner = runnerOfLoose(first);
  if (!runner) return undefined;
  let archive = "";
  let lines = 0;
  const sections = paths.map((file) => {
    const text = files.get(file) ?? "";
    const section = `-- ${file} --\n${text}${text === "" || text.endsWith("\n") ? "" : "\n"}`;
    const marker = lines + 1;
    archive += section;
    lines += countLines(section);
    return { file, marker };
  });
  const locator: Locator = {
    locate: () => ({ file: first, line: 1 }),
    locateInString(_path, line, column) {
      const { file, marker } = sections.findLast((section) => section.marker <= line) ?? { file: first, marker: 1 };
      return { file, line: Math.max(1, line - marker), ...(column === undefined ? {} : { column }) };
    },
  };
  const input = withValue(runner.impliedInput ?? {}, runner.code?.inline?.[0]?.map(String) ?? [], archive);
  return { function: runner.name, input, locator, files: paths };
}

/** The modules and loose code files under the nearest folder above the XR that has any. */
function codeNear({ listing }: Folder, modules: readonly string[], xr: string): [string[], string[]] | undefined {
  for (const folder of foldersUpFrom(xr)) {
    const own = modules.filter((module) => isWithin(module, folder));
    const loose = listing.within(folder).filter((path) => runnerOfLoose(path) && !isSetAside(path));
    if (own.length + loose.length > 0) return [own, loose];
  }
  return undefined;
}

export function hasLoneCode(folder: Folder, modules: readonly string[], xr: string): boolean {
  return codeNear(folder, modules, xr) !== undefined;
}

export function loneCode(folder: Folder, modules: readonly string[], xr: string): LoneCode | undefined {
  const [own = [], loose = []] = codeNear(folder, modules, xr) ?? [];
  return loneModule(folder.files, own) ?? looseFiles(folder.files, loose);
}

/** A Composition that runs the code for this XR's kind, and that the XR's own reference or selector chooses. */
export function impliedComposition(
  code: LoneCode,
  xr: SourceDocument,
  functions: readonly SourceDocument[],
): SourceDocument {
  const { apiVersion, kind } = identityOf(xr.object);
  const installed = functions.find(({ object }) => stringAt(object, "spec", "package")?.includes(code.function));
  const { name = kind.toLowerCase(), labels } = wishOf(xr);
  const step = {
    step: "render",
    functionRef: { name: installed ? nameOf(installed) : code.function },
    input: code.input,
  };
  const object: JsonObject = {
    apiVersion: "apiextensions.crossplane.io/v1",
    kind: "Composition",
    metadata: labels ? { name, labels } : { name },
    spec: { compositeTypeRef: { apiVersion, kind }, mode: "Pipeline", pipeline: [step] },
  };
  return { file: code.locator.locate([]).file, object, ...code.locator };
}
