import { identityOf } from "../kube/identity.ts";
import type { Json, JsonObject } from "../kube/json.ts";
import { OPERATION, withWatchedResource } from "../kube/operation.ts";
import { type Files, InputError, type SourceDocument } from "../kube/source.ts";
import type { YamlNode } from "../kube/yaml/node.ts";
import { objectOf } from "../kube/yaml/read.ts";
import { checkPipeline, labelMismatch, modeError, typeMismatch } from "./compositions.ts";
import { DEFAULT_SETTINGS } from "./defaults.ts";
import { type Folder, openFolder } from "./folder.ts";
import { findModules } from "./modules.ts";
import { isComposition, isFunction, isOperation } from "./objects.ts";
import { type Loaded, orProblem } from "./problem.ts";
import { readSchema } from "./roles/code.ts";
import { requireType, wrongKind } from "./roles/named.ts";
import type { Scenario, Settings } from "./scenario.ts";
import { checkSize } from "./size.ts";

/** The arguments of `crossplane render` or `crossplane operation render`. Each path is that of a file in `files`. */
export interface RenderInputs {
  readonly files: Files;
  /** The XR; or, with no Composition, the Operation. */
  readonly xr: string;
  readonly composition?: string;
  readonly watched?: string;
  readonly xrd?: string;
  readonly functions?: readonly string[];
  readonly required?: readonly string[];
  readonly observed?: readonly string[];
  readonly credentials?: readonly string[];
  readonly schemas?: readonly string[];
  readonly context?: JsonObject;
  readonly crossplane?: Settings["crossplane"];
}

function stream(folder: Folder, paths: readonly string[] = []): SourceDocument[] {
  return paths.flatMap((path) => {
    const { documents, error } = folder.read(path);
    if (error) throw error;
    return documents.map(objectOf);
  });
}

/** The value, with no line end on a block string that stops at `end`. */
function unterminated(node: YamlNode, end: number): Json {
  if (node.end !== end || node.type === "alias") return node.value;
  if (node.type === "list") return node.items.map((item) => unterminated(item, end));
  if (node.type === "map")
    return Object.fromEntries([...node.entries].map(([key, entry]) => [key, unterminated(entry.node, end)]));
  return node.style === "literal" || node.style === "folded" ? String(node.value).replace(/\n$/, "") : node.value;
}

/** Streams are read line by line, which supplies a missing final newline. These single files are read as they are. */
function first(folder: Folder, file: string): SourceDocument {
  const { documents, error } = folder.read(file);
  const [document] = documents;
  if (!document) throw error ?? new InputError("the file holds no object", { file, line: 1 });
  const { parsed } = document;
  return objectOf(
    parsed.text.endsWith("\n") || parsed.text.startsWith("{")
      ? document
      : { ...document, value: unterminated(parsed.root, parsed.text.length) },
  );
}

function compositionFor(xr: SourceDocument, composition: SourceDocument, settings: Settings): SourceDocument {
  if (!isComposition(composition)) throw wrongKind("a composition", composition);
  const error = typeMismatch(xr, composition) ?? labelMismatch(xr, composition) ?? modeError(composition, settings);
  if (error) throw error;
  checkPipeline(composition, "render");
  return composition;
}

function asOperation(document: SourceDocument, watched: SourceDocument | undefined): SourceDocument {
  const { apiVersion, kind } = identityOf(document.object);
  if (!isOperation(document) || apiVersion !== OPERATION.apiVersion)
    throw new InputError(`not an operation type: ${kind}/${apiVersion}`, document.locate(["kind"]));
  checkPipeline(document, "render");
  return watched ? { ...document, object: withWatchedResource(document.object, identityOf(watched.object)) } : document;
}

function watchedIn(folder: Folder, file: string): SourceDocument {
  const documents = stream(folder, [file]);
  const [only] = documents;
  if (only && documents.length === 1) return only;
  throw new InputError(`--watched-resource must contain exactly one resource, got ${documents.length}`, {
    file,
    line: 1,
  });
}

const isList = ({ object }: SourceDocument): boolean =>
  String(object.kind).endsWith("List") && Array.isArray(object.items);

function renderScenario(inputs: RenderInputs): Scenario {
  checkSize(inputs.files);
  const folder = openFolder(inputs.files);
  const { context = {}, crossplane = DEFAULT_SETTINGS.crossplane } = inputs;
  const settings: Settings = { ...DEFAULT_SETTINGS, world: "render", context, crossplane };
  const watched = inputs.watched === undefined ? undefined : watchedIn(folder, inputs.watched);
  const subject = first(folder, inputs.xr);
  const xr = inputs.composition === undefined ? asOperation(subject, watched) : subject;
  requireType(xr);
  const compositions =
    inputs.composition === undefined ? [] : [compositionFor(xr, first(folder, inputs.composition), settings)];
  const functions = stream(folder, inputs.functions);
  const stranger = functions.find((document) => !isFunction(document));
  if (stranger) throw wrongKind("a function", stranger);
  const xrds = inputs.xrd === undefined ? [] : [first(folder, inputs.xrd)];
  const credentials = stream(folder, inputs.credentials);
  const observed = stream(folder, inputs.observed);
  const required = [...stream(folder, inputs.required), ...(watched ? [watched] : [])];
  for (const document of [...observed, ...required]) requireType(document);
  return {
    files: folder.files,
    settings,
    xrs: [xr],
    compositions,
    functions,
    listsAllFunctions: functions.length > 0,
    xrds,
    required,
    observed,
    credentials,
    schemas: (inputs.schemas ?? []).map((path) => readSchema(folder, path)),
    cueModules: findModules(folder.files),
    roles: [],
    elsewhere: [],
    warnings: [...observed, ...required].filter(isList).map((list) => ({
      message: `a ${list.object.kind} stays one object here, as it does in crossplane render, so nothing finds its items. Write them as documents of their own`,
      range: list.locate(["kind"]),
    })),
  };
}

/** Reads files as `crossplane render` does: no sorting by content, no claims, and a List stays one object. */
export function loadRender(inputs: RenderInputs): Loaded {
  return orProblem(() => renderScenario(inputs));
}
