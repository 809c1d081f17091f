import { strToU8, Zip, ZipDeflate } from "fflate";
import { builtInOfStep } from "../../functions/registry.ts";
import { type JsonObject, jsonEqual, stringAt } from "../../kube/json.ts";
import { printYaml } from "../../kube/print-yaml.ts";
import { type Files, InputError, type SourceDocument } from "../../kube/source.ts";
import { parseYamlStream } from "../../kube/yaml/read.ts";
import { definedType, pipelineOf, selectableBy, typeMismatch } from "../compositions.ts";
import { ROLE_NAMES } from "../defaults.ts";
import { loadScenario } from "../load.ts";
import { isFunction, typeOf } from "../objects.ts";
import type { Role, Scenario } from "../scenario.ts";
import { fenced } from "./issue.ts";

/** A dot-name, so that importing the ZIP again does not find every object twice. */
const GENERATED = ".render";

function shellWord(word: string): string {
  return /^[\w./=:@-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

function functionsFor(composition: SourceDocument): JsonObject[] {
  const steps = new Map(pipelineOf(composition).map((step) => [stringAt(step, "functionRef", "name") ?? "", step]));
  return [...steps].map(([name, step]) => ({
    apiVersion: "pkg.crossplane.io/v1",
    kind: "Function",
    metadata: { name },
    spec: { package: builtInOfStep(step)?.package ?? "PUT-THE-PACKAGE-HERE" },
  }));
}

/** The arguments that give `crossplane render` this scenario, and the files that they need beyond the user's own. */
function renderInputs(scenario: Scenario): { words: string[][]; generated: Files } {
  const generated = new Map<string, string>();
  // Render reads no List, claim or mixed file, so the user's own file serves only if it holds exactly these objects.
  const pathOf = (role: Role, objects: readonly JsonObject[], file?: string): string => {
    const isOwn =
      file !== undefined &&
      /\.ya?ml$/.test(file) &&
      jsonEqual(parseYamlStream(scenario.files.get(file) ?? ""), [...objects]);
    const path = isOwn ? file : `${GENERATED}/${ROLE_NAMES[role]}.yaml`;
    if (!isOwn) generated.set(path, objects.map(printYaml).join("---\n"));
    return path.startsWith("-") ? `./${path}` : path;
  };
  const argument = (role: Role, documents: readonly SourceDocument[]): string =>
    pathOf(
      role,
      documents.map(({ object }) => object),
      documents[0]?.file,
    );
  const flag = (name: string, role: Role, documents: readonly SourceDocument[]): string[][] =>
    documents.length > 0 ? [[name, argument(role, documents)]] : [];
  const [xr] = scenario.xrs;
  const composition = xr && selectableBy(xr, scenario.compositions).find((each) => !typeMismatch(xr, each));
  if (!xr || !composition)
    throw new InputError("no Composition is for the XR's kind and version, so there is nothing to render");
  const listed = scenario.functions.filter(isFunction);
  const functions = listed.length > 0 ? argument("functions", listed) : pathOf("functions", functionsFor(composition));
  const words = [
    ["crossplane", "render", argument("xr", [xr]), argument("composition", [composition]), functions],
    ...flag("--xrd", "xrd", scenario.xrds.filter((xrd) => definedType(xrd) === typeOf(xr.object)).slice(0, 1)),
    ...flag("--required-resources", "required", scenario.required),
    ...flag("--observed-resources", "observed", scenario.observed),
    ...flag("--function-credentials", "credentials", scenario.credentials),
    ...(scenario.schemas.length > 0 ? [["--required-schemas", "schemas"]] : []),
    ...Object.entries(scenario.settings.context).map(([key, value]) => [
      "--context-values",
      `${key}=${JSON.stringify(value)}`,
    ]),
    ["--include-function-results", "--include-context"],
  ];
  return { words, generated };
}

/** For a POSIX shell, run in the folder that `exportZip` writes. */
function renderCommand(scenario: Scenario): string {
  return renderInputs(scenario)
    .words.map((line) => line.map(shellWord).join(" "))
    .join(" \\\n  ");
}

function readme(scenario: Scenario): string {
  const { cueModules, settings, roles } = scenario;
  const paragraphs = [
    "# Reproducing this scenario",
    "In this folder, this command runs the first reconcile of the first XR:",
    fenced(renderCommand(scenario), "sh"),
    "`fixpoint render` takes the same arguments and needs no Docker. `fixpoint trace .` shows every pass.",
    cueModules.length > 0 &&
      "The real function-cuefn fetches its CUE module from a registry, so publish the module first.",
    roles.some(({ role, range }) => role === "code" && !range.file.endsWith(".hcl")) &&
      "The real function-go-templating reads `FileSystem` templates from its own image, so they must be in that image.",
    settings.timeline.length + settings.deny.length > 0 &&
      "`crossplane render` ignores `timeline` and `deny` in scenario.yaml.",
  ];
  return `${paragraphs.filter(Boolean).join("\n\n")}\n`;
}

/** The same files always give the same bytes. fflate's `zipSync` would lose a file named `__proto__`. */
function zipOf(files: Files): Uint8Array {
  const parts: Uint8Array[] = [];
  const zip = new Zip((error, part) => {
    if (error) throw error;
    parts.push(part);
  });
  for (const [path, text] of files) {
    const entry = Object.assign(new ZipDeflate(path), { mtime: new Date(2024, 0, 1) });
    zip.add(entry);
    entry.push(strToU8(text), true);
  }
  zip.end();
  const bytes = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    bytes.set(part, offset);
    offset += part.length;
  }
  return bytes;
}

function withCommand(files: Files): Files {
  const loaded = loadScenario(files, { world: "render" });
  if ("problem" in loaded) return files;
  const name = files.has("README.md") ? "RENDER.md" : "README.md";
  return new Map([...files, ...renderInputs(loaded.scenario).generated, [name, readme(loaded.scenario)]]);
}

/** The files, with the `crossplane render` command that reproduces them. Files that do not load are zipped as they are. */
export function exportZip(files: Files): Uint8Array {
  return zipOf(withCommand(files));
}

/** A folder for `fixpoint test`: the export, with this output as its golden file. */
export function testZip(files: Files, renderYaml: string): Uint8Array {
  return zipOf(new Map(withCommand(files)).set("expected/render.yaml", renderYaml));
}
