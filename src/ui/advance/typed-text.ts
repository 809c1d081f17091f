import { isObject, type Json, type JsonObject, type Path, stringAt, valueAt } from "../../kube/json.ts";
import { fieldSchema, itemSchema, type Schema } from "../../kube/schema/structure.ts";
import { cleanText } from "../../kube/text.ts";
import { resolved, type YamlNode } from "../../kube/yaml/node.ts";
import { parseYaml, readYaml } from "../../kube/yaml/read.ts";

/** The schema type of a field, where that is known. */
export type TypeOf = (path: Path) => string | undefined;

/** What a schema says, and else what these objects hold in that field. */
export function typesIn(schema: Schema, samples: readonly JsonObject[]): TypeOf {
  return (path) => {
    const field = path.reduce<Schema>(
      (at, key) => (typeof key === "number" ? itemSchema(at) : fieldSchema(at, key)),
      schema,
    );
    const sample = samples.map((object) => valueAt(object, ...path) ?? undefined).find((value) => value !== undefined);
    return stringAt(field, "type") ?? (sample === undefined ? undefined : typeof sample);
  };
}

/** The value of a one-line field. It is the text itself, unless the field is known to hold something else. */
export function fieldValue(text: string, type: string | undefined, label: string): Json {
  if (type === undefined || type === "string") return text;
  if (type === "integer" || type === "number") {
    if (text.trim() === "" || !Number.isFinite(Number(text))) throw new Error(`${label} must be a number.`);
    return Number(text);
  }
  const value = parseYaml(text, label);
  if (type === "boolean" && typeof value !== "boolean") throw new Error(`${label} must be true or false.`);
  return value;
}

/**
 * A YAML mapping from a form. An unquoted value is a number or a boolean only if it is spelled as one would be printed,
 * or its field is known to be one. So `012345670123`, `1.10`, `no` and `vpc #1` are text.
 */
export function typedMapping(yaml: string, label: string, typeOf: TypeOf): JsonObject {
  const [document] = readYaml(label, cleanText(yaml));
  if (!document) return {};
  const { text, root } = document.parsed;
  function read(written: YamlNode, path: Path, inFlow: boolean): Json {
    const node = resolved(written);
    if (node.type === "list") return node.items.map((item, index) => read(item, [...path, index], node.flow));
    if (node.type === "map")
      return Object.fromEntries(
        [...node.entries].map(([key, entry]) => [key, read(entry.node, [...path, key], node.flow)]),
      );
    if (node.style !== "plain" || node.value === null) return node.value;
    const type = typeOf(path);
    if (type !== undefined && type !== "string")
      return fieldValue(text.slice(node.start, node.end), type, path.join("."));
    const comment = inFlow ? "" : (/^[ \t]+#\S.*/.exec(text.slice(node.end))?.[0].trimEnd() ?? "");
    const spelled = (typeof node.value === "string" ? node.value : text.slice(node.start, node.end)) + comment;
    return type === undefined && spelled === String(node.value) ? node.value : spelled;
  }
  const value = read(root, [], false);
  if (!isObject(value)) throw new Error(`${label} must be a YAML mapping, such as "key: value".`);
  return value;
}
