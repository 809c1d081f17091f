import { isObject, type Json, jsonEqual, type Path, valueAt, without } from "../../kube/json.ts";
import { InputError } from "../../kube/source.ts";
import { applyEdits } from "../../kube/text.ts";
import { childOf, type Entry, YamlFault, type YamlNode } from "../../kube/yaml/node.ts";
import { Parsed } from "../../kube/yaml/parsed.ts";
import type { YamlDocument } from "../../kube/yaml/read.ts";
import type { Splice } from "./raw.ts";
import { block, inline, needsLines, type Style } from "./spelling.ts";
import { addition, type Collection, removal, replacements } from "./splices.ts";

/** `insert` puts an item before the index at the end of the path, where `set` would replace it. */
export type Operation =
  | { readonly type: "set" | "insert"; readonly path: Path; readonly value: Json }
  | { readonly type: "remove"; readonly path: Path };

/** A value after an operation on the part at `path`. Missing parents are made. */
function outcome(before: Json | undefined, path: Path, operation: Operation): Json {
  const [segment, ...rest] = path;
  if (segment === undefined) return operation.type === "remove" ? null : operation.value;
  const isLast = rest.length === 0;
  const part = outcome(valueAt(before, segment), rest, operation);
  if (typeof segment === "string") {
    const object = isObject(before) ? before : {};
    return isLast && operation.type === "remove" ? without(object, segment) : { ...object, [segment]: part };
  }
  const list = Array.isArray(before) ? before : [];
  if (isLast && operation.type === "remove") return list.toSpliced(segment, 1);
  return list.toSpliced(segment, isLast && operation.type === "insert" ? 0 : 1, part);
}

function takes(node: YamlNode, segment: string | number | undefined): node is Collection {
  return (
    node.type === (typeof segment === "number" ? "list" : "map") && needsLines(node.value) && segment !== undefined
  );
}

/** Goes down as far as the path is written out, and changes the least text there. */
function candidates({ text, root }: Parsed, operation: Operation, blockStyle: Style): Splice[] {
  const isJson = /^\s*(?:\{\s*["}]|\[\s*\{\s*")/.test(text);
  const styleIn = (flow: boolean): Style => (isJson ? "json" : flow ? "flow" : blockStyle);
  const { path } = operation;
  let [parent, entry, depth]: [Collection | undefined, Entry, number] = [undefined, { node: root }, 0];
  for (let segment = path[0]; segment !== undefined && takes(entry.node, segment); segment = path[++depth]) {
    const node: Collection = entry.node;
    const child = childOf(node, segment);
    const isLast = depth === path.length - 1;
    if (isLast && operation.type === "remove") {
      if (Object.keys(node.value).length === 1) break;
      const splice = child && !child.merged ? removal(text, node, child) : undefined;
      return splice ? [splice] : [];
    }
    if (!child || child.merged || (isLast && operation.type === "insert")) {
      const value = outcome(child?.node.value, path.slice(depth + 1), operation);
      const place = node.type === "list" ? Math.min(Number(segment), node.items.length) : segment;
      return [addition(text, node, place, value, styleIn(node.flow))];
    }
    [parent, entry] = [node, child];
  }
  const value = outcome(entry.node.value, path.slice(depth), operation);
  if (parent) return replacements(text, parent, entry, value, styleIn(parent.flow));
  return [{ start: root.start, end: root.end, text: isJson ? inline(value, "json") : block(value, 0, blockStyle) }];
}

function readsAs(text: string, wanted: Json, path: Path): boolean {
  try {
    return jsonEqual(valueAt(new Parsed(text, false).value, ...path), valueAt(wanted, ...path));
  } catch (error) {
    if (error instanceof YamlFault) return false;
    throw error;
  }
}

/**
 * The file's clean text after an operation on one of its documents. Each edit is read back before it is trusted, so
 * YAML that defeats it gives an InputError and never a file that means something else.
 */
export function editDocument(
  text: string,
  document: YamlDocument,
  operation: Operation,
  style: Style = "block",
): string {
  const { parsed, offset } = document;
  if (operation.type === "remove" && valueAt(parsed.value, ...operation.path) === undefined) return text;
  const wanted = outcome(parsed.value, operation.path, operation);
  if (jsonEqual(wanted, parsed.value)) return text;
  // A change under an anchor also shows wherever its aliases are.
  const compared = parsed.expansion > 0 ? operation.path.slice(0, operation.type === "set" ? undefined : -1) : [];
  for (const splice of candidates(parsed, operation, style)) {
    const edited = applyEdits(parsed.text, [splice]);
    if (readsAs(edited, wanted, compared))
      return text.slice(0, offset) + edited + text.slice(offset + parsed.text.length);
  }
  const cause = "this value shares text with another, through an anchor, a merge or a repeated key; edit it by hand";
  throw new InputError(cause, document.locate(operation.path));
}
