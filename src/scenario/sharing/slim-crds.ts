import { isObject, type Json, type JsonObject, mapValues, stringAt, without } from "../../kube/json.ts";
import { printYaml } from "../../kube/print-yaml.ts";
import { type Files, InputError } from "../../kube/source.ts";
import { applyEdits, cleanText } from "../../kube/text.ts";
import { readYaml, type YamlDocument } from "../../kube/yaml/read.ts";
import { isDataFile } from "../paths.ts";

const CRD = "CustomResourceDefinition";
const DEFINES = /\bkind"?: *["']?CustomResourceDefinition\b/;

/** Under `properties` the keys are field names, and `default`, `enum` and `example` hold data. */
function undescribed(value: Json): Json {
  if (Array.isArray(value)) return value.map(undescribed);
  if (!isObject(value)) return value;
  return mapValues(without(value, "description"), (part, key) => {
    if (key === "properties" && isObject(part)) return mapValues(part, undescribed);
    return ["default", "enum", "example"].includes(key) ? part : undescribed(part);
  });
}

function isCrd(value: Json): value is JsonObject {
  return stringAt(value, "kind") === CRD;
}

/** The CRDs of a document that is one, or a list of nothing else. */
function crdsIn({ value }: YamlDocument): JsonObject[] {
  const items = isObject(value) && Array.isArray(value.items) ? value.items : [value];
  return items.every(isCrd) ? items : [];
}

function documentsOf(path: string, text: string): YamlDocument[] {
  try {
    return isDataFile(path) && DEFINES.test(text) ? readYaml(path, text).filter((each) => crdsIn(each).length > 0) : [];
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
}

function rewritten(
  text: string,
  documents: readonly YamlDocument[],
  write: (document: YamlDocument) => string,
): string {
  const splices = documents.map((each) => ({
    start: each.offset,
    end: each.offset + each.parsed.text.length,
    text: write(each),
  }));
  return applyEdits(cleanText(text), splices);
}

/** The files with only the CRDs whose kind or name the rest mentions, and those without their descriptions. */
export function withSlimCrds(files: Files): Files {
  const found = [...files].map(([path, text]) => ({ path, text, documents: documentsOf(path, text) }));
  if (found.every(({ documents }) => documents.length === 0)) return files;
  const rest = found.map(({ text, documents }) => rewritten(text, documents, () => "")).join("\n");
  const words = new Set([...(rest.match(/\w+/g) ?? []), ...(rest.match(/[\w.-]+/g) ?? [])]);
  // Code that looks up CRDs may choose them by label.
  const isUsed = (crd: JsonObject): boolean =>
    [CRD, stringAt(crd, "spec", "names", "kind"), stringAt(crd, "metadata", "name")].some((word) =>
      words.has(word ?? ""),
    );
  return new Map(
    found.map(({ path, text, documents }) => {
      if (documents.length === 0) return [path, text];
      const slim = rewritten(text, documents, (document) => {
        const kept = crdsIn(document).filter(isUsed);
        const items = kept.map((crd) => ({ ...crd, spec: undescribed(crd.spec ?? {}) }));
        if (!path.endsWith(".json")) return items.map(printYaml).join("---\n");
        return `${JSON.stringify(isCrd(document.value) && items[0] ? items[0] : { apiVersion: "v1", kind: "List", items }, null, 1)}\n`;
      });
      return [path, slim.replace(/^(?:---\n)+/gm, "---\n")];
    }),
  );
}
