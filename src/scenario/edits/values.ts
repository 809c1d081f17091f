import { type Json, type JsonObject, listAt, objectAt, type Path, stringAt } from "../../kube/json.ts";
import { type Files, InputError, type SourceRange, type TextEdit } from "../../kube/source.ts";
import { applyEdits, cleanText } from "../../kube/text.ts";
import { readYaml, type YamlDocument } from "../../kube/yaml/read.ts";
import { isResourcesMode } from "../resources-mode.ts";
import { editDocument, type Operation } from "./document.ts";
import { editTo } from "./raw.ts";
import { block } from "./spelling.ts";

/** Anywhere in an object, such as what its `locate([])` gives. */
export type Place = Pick<SourceRange, "file" | "line" | "column">;

function startsBy({ line, column = 1 }: SourceRange, at: Place): boolean {
  return line < at.line || (line === at.line && column <= (at.column ?? Number.POSITIVE_INFINITY));
}

/** The objects that a document holds inside itself: the items of a list or List, or what a timeline applies. */
function innerObjects({ value }: YamlDocument): Path[] {
  if (Array.isArray(value)) return value.map((_, index) => [index]);
  if (stringAt(value, "kind")?.endsWith("List")) return listAt(value, "items").map((_, index) => ["items", index]);
  return listAt(value, "timeline").flatMap((event, i) =>
    stringAt(event, "apply", "kind") ? [["timeline", i, "apply"]] : [],
  );
}

function editAt(files: Files, at: Place, operation: Operation): TextEdit[] {
  const raw = files.get(at.file) ?? "";
  const documents = readYaml(at.file, raw);
  const document = documents.findLast((each) => startsBy(each.locate([]), at)) ?? documents[0];
  if (!document) throw new InputError("there is no object here to edit", at);
  const inner = innerObjects(document).findLast((path) => {
    const range = document.locate(path);
    return startsBy(range, at) && at.line <= (range.endLine ?? range.line);
  });
  const path = [...(inner ?? []), ...operation.path];
  const object = objectAt(document.value, ...(inner ?? []));
  if (operation.path[1] === "pipeline" && object && isResourcesMode({ object }))
    throw new InputError("this Composition is in Resources mode; rewrite it as a pipeline first", at);
  return editTo(at.file, raw, editDocument(cleanText(raw), document, { ...operation, path }));
}

/** Sets the value at a path of an object, making missing parents. An index past the end of a list appends. */
export function setValue(files: Files, at: Place, path: Path, value: Json): TextEdit[] {
  return editAt(files, at, { type: "set", path, value });
}

export function removeValue(files: Files, at: Place, path: Path): TextEdit[] {
  return editAt(files, at, { type: "remove", path });
}

export function appendDocuments(files: Files, file: string, objects: readonly JsonObject[]): TextEdit[] {
  const raw = files.get(file) ?? "";
  const append = (text: string, object: JsonObject): string =>
    applyEdits(text, appendDocument(new Map([[file, text]]), file, object));
  return editTo(file, raw, objects.reduce(append, cleanText(raw)));
}

/** Adds an object at the end of a file, which need not exist. */
export function appendDocument(files: Files, file: string, object: JsonObject): TextEdit[] {
  const raw = files.get(file) ?? "";
  const text = cleanText(raw);
  const ended = text === "" || text.endsWith("\n") ? text : `${text}\n`;
  const needsMarker = readYaml(file, text).length > 0 && !/(?:^|\n)---\s*$/.test(ended.slice(-200));
  const spelled = file.endsWith(".json") ? JSON.stringify(object, null, 2) : block(object, 0, "block");
  const isJsonStream = file.endsWith(".json") && /^\s*\{\s*"/.test(text) && !text.includes("\n---");
  return editTo(file, raw, `${ended}${needsMarker && !isJsonStream ? "---\n" : ""}${spelled}\n`);
}
