import { isObject, type Json, mapValues, type Path, without } from "../../kube/json.ts";
import { type Files, InputError } from "../../kube/source.ts";
import { applyEdits, cleanText } from "../../kube/text.ts";
import type { YamlNode } from "../../kube/yaml/node.ts";
import { readYaml, type YamlDocument } from "../../kube/yaml/read.ts";
import { splitDocuments } from "../../kube/yaml/split.ts";
import { editDocument } from "../edits/document.ts";
import { rawEdits } from "../edits/raw.ts";
import { block } from "../edits/spelling.ts";
import type { Removed } from "./removed.ts";

const PREFIX = "render.crossplane.io/runtime";

/** Where such keys are written, wherever that is: a key under an anchor reaches a Function through an alias. */
function runtimeKeys(node: YamlNode, path: Path): Path[] {
  if (node.type === "list") return node.items.flatMap((item, index) => runtimeKeys(item, [...path, index]));
  if (node.type !== "map") return [];
  return [...node.entries].flatMap(([key, entry]) =>
    key.startsWith(PREFIX) ? [[...path, key]] : runtimeKeys(entry.node, [...path, key]),
  );
}

function holdsRuntimeKey(value: Json): boolean {
  if (typeof value !== "object" || value === null) return false;
  return Object.entries(value).some(([key, part]) => key.startsWith(PREFIX) || holdsRuntimeKey(part));
}

function withoutRuntimeKeys(value: Json): Json {
  if (Array.isArray(value)) return value.map(withoutRuntimeKeys);
  if (!isObject(value)) return value;
  return mapValues(without(value, ...Object.keys(value).filter((key) => key.startsWith(PREFIX))), withoutRuntimeKeys);
}

const MOST_EDITS = 20;

/** One document's text without them. If anchors or repeated keys defeat an edit, the document is printed afresh. */
function strip(file: string, { parsed }: YamlDocument): string {
  let text = parsed.text;
  try {
    for (let edits = 0; edits < MOST_EDITS; edits++) {
      const [document] = readYaml(file, text);
      if (!document || !holdsRuntimeKey(document.value)) return text;
      text = editDocument(text, document, { type: "remove", path: runtimeKeys(document.parsed.root, [])[0] ?? [] });
    }
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
  const value = withoutRuntimeKeys(parsed.value);
  return `${parsed.text.trimStart().startsWith("{") ? JSON.stringify(value, null, 2) : block(value, 0, "block")}\n`;
}

/**
 * Removes the `render.crossplane.io/runtime*` annotations, by which a file on disk can make a tool dial an address or
 * choose a container. A stranger's files must not bring them along.
 */
export function stripRuntimeAnnotations(files: Files): { files: Files; stripped: Removed[] } {
  const result = new Map(files);
  const stripped: Removed[] = [];
  for (const [file, raw] of files) {
    const text = cleanText(raw);
    // A key can also be spelled with escapes, or in base64.
    if (!text.includes(PREFIX) && !/\\[xuU\n/]|!/.test(text)) continue;
    const splices = splitDocuments(text).flatMap((chunk) => {
      const document = readable(file, chunk.text);
      if (!document || !holdsRuntimeKey(document.value)) return [];
      for (const path of runtimeKeys(document.parsed.root, [])) {
        stripped.push({ file, line: chunk.line + document.locate(path).line - 1, what: String(path.at(-1)) });
      }
      return [{ start: chunk.offset, end: chunk.offset + chunk.text.length, text: strip(file, document) }];
    });
    if (splices.length > 0) result.set(file, applyEdits(raw, rawEdits(file, raw, splices)));
  }
  return { files: result, stripped };
}

/** A document that does not parse cannot be a Function. */
function readable(file: string, text: string): YamlDocument | undefined {
  try {
    return readYaml(file, text)[0];
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
