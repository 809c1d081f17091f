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
import { GENERATED, README_OPENING } from "./generated.ts";
import { fenced } from "./issue.ts";
import { zipOf } from "./zip-writing.ts";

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

/** What the real function needs, if the step's code is not in its input. */
function adviceFor(step: JsonObject): string | undefined {
  const { code, advice } = builtInOfStep(step) ?? {};
  const isElsewhere = [code?.module, code?.directory].some((path) => path && stringAt(step, "input", ...path));
  return isElsewhere ? advice?.realRender : undefined;
}

function readme(scenario: Scenario): string {
  const { settings } = scenario;
  const paragraphs = [
    README_OPENING,
    fenced(renderCommand(scenario), "sh"),
    "`fixpoint render` takes the same arguments and needs no Docker. `fixpoint trace .` shows every pass.",
    ...new Set(scenario.compositions.flatMap(pipelineOf).flatMap((step) => adviceFor(step) ?? [])),
    settings.timeline.length + settings.deny.length > 0 &&
      "`crossplane render` ignores `timeline` and `deny` in scenario.yaml.",
  ];
  return `${paragraphs.filter(Boolean).join("\n\n")}\n`;
}

function withCommand(files: Files, example?: string): Files {
  const loaded = loadScenario(files, { world: "render", example });
  if ("problem" in loaded) return files;
  const taken = new Set([...files.keys()].map((path) => path.toUpperCase()));
  const name = ["README", "RENDER", "RENDER-COMMAND"].find((each) => !taken.has(`${each}.MD`));
  try {
    const { generated } = renderInputs(loaded.scenario);
    return name ? new Map([...files, ...generated, [`${name}.md`, readme(loaded.scenario)]]) : files;
  } catch (error) {
    if (error instanceof InputError) return files;
    throw error;
  }
}

/** The files, with the `crossplane render` command for one example. Files that have none are zipped as they are. */
export function exportZip(files: Files, example?: string): Promise<Uint8Array> {
  return zipOf(withCommand(files, example));
}

/** A folder for `fixpoint test`: the export, with this output as its golden file. */
export function testZip(files: Files, renderYaml: string): Promise<Uint8Array> {
  return zipOf(new Map(withCommand(files)).set("expected/render.yaml", renderYaml));
}
