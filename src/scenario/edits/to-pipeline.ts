import { isObject, type Json, type JsonObject, jsonEqual, listAt, objectAt, own } from "../../kube/json.ts";
import type { Files, TextEdit } from "../../kube/source.ts";
import { applyEdits, cleanText } from "../../kube/text.ts";
import { childOf, type Entry, type MapNode, YamlFault, type YamlNode } from "../../kube/yaml/node.ts";
import { Parsed } from "../../kube/yaml/parsed.ts";
import { readYaml } from "../../kube/yaml/read.ts";
import type { ConvertedComposition } from "../resources-mode.ts";
import { editTo, type Splice } from "./raw.ts";
import { block } from "./spelling.ts";
import { addition, type Collection, removal, replacements } from "./splices.ts";
import { setValue } from "./values.ts";

/** These move into the last step's input as they are written, with their comments and anchors. */
const MOVED = ["patchSets", "resources"];
const REPLACED = ["mode", "pipeline", "environment"];

/** What makes a written value into the wanted one. Inner changes come first, since they may end where outer ones do. */
function changes(text: string, parent: Collection, entry: Entry, wanted: Json): Splice[] {
  const { node } = entry;
  if (jsonEqual(node.value, wanted)) return [];
  // What an alias stands for is changed at its anchor.
  if (node.type === "alias" || entry.merged) return [];
  if (node.type === "list" && Array.isArray(wanted))
    return node.items.flatMap((item, index) => changes(text, node, { node: item }, wanted[index] ?? null));
  const written = node.type === "map" ? [...node.entries] : [];
  const gone = written.filter(([key]) => !isObject(wanted) || own(wanted, key) === undefined);
  if (node.type !== "map" || !isObject(wanted) || gone.length === written.length || (gone.length > 0 && node.flow))
    return replacements(text, parent, entry, wanted, parent.flow ? "flow" : "block").slice(0, 1);
  const added = Object.entries(wanted).filter(([key]) => !node.entries.has(key));
  const [first] = written;
  const lead = `\n${" ".repeat(node.start - text.lastIndexOf("\n", node.start) - 1)}`;
  return [
    ...added.map(([key, value]) =>
      node.flow || gone[0] === first
        ? addition(text, node, key, value, node.flow ? "flow" : "block")
        : { start: node.start, end: node.start, text: block({ [key]: value }, 0, "block") + lead },
    ),
    ...written.flatMap(([key, child]) => {
      const value = own(wanted, key);
      return value === undefined ? (removal(text, node, child) ?? []) : changes(text, node, child, value);
    }),
  ];
}

function blockSpec(root: YamlNode): MapNode | undefined {
  const spec = childOf(root, "spec")?.node;
  return spec?.type === "map" && !spec.flow ? spec : undefined;
}

/** The lines of each entry of a mapping, with the comments above it. */
function linesOf(text: string, map: MapNode): { key: string; start: number; end: number }[] {
  let end = text.lastIndexOf("\n", map.start) + 1;
  return [...map.entries].map(([key, { node }]) => {
    const start = end;
    end = text.indexOf("\n", node.end) + 1;
    return { key, start, end };
  });
}

/** The document's text as a pipeline, if it is written in blocks. */
function rewritten({ text: written, root }: Parsed, wanted: JsonObject): string | undefined {
  const steps = listAt(wanted, "spec", "pipeline").filter(isObject);
  const input = objectAt(steps.at(-1), "input") ?? {};
  const before = blockSpec(root);
  if (!before) return undefined;
  const typed = MOVED.flatMap((key) => {
    const entry = before.entries.get(key);
    return entry ? changes(written, before, entry, input[key] ?? null) : [];
  });
  const text = applyEdits(written, typed).replace(/\n?$/, "\n");
  const spec = blockSpec(new Parsed(text, true).root);
  if (!spec) return undefined;

  const lines = linesOf(text, spec);
  const textOf = (keys: readonly string[]): string =>
    lines.flatMap(({ key, start, end }) => (keys.includes(key) ? text.slice(start, end) : [])).join("");
  const indent = spec.start - (lines[0]?.start ?? 0);
  const unmoved = Object.fromEntries(Object.entries(input).filter(([key]) => !MOVED.includes(key)));
  const pipeline = [...steps.slice(0, -1), { ...steps.at(-1), input: unmoved }];
  return [
    text.slice(0, lines[0]?.start),
    textOf(lines.map(({ key }) => key).filter((key) => !MOVED.includes(key) && !REPLACED.includes(key))),
    ...(textOf(REPLACED).match(/(?<=^|\s)#.*/gm) ?? []).map((comment) => `${" ".repeat(indent)}${comment}\n`),
    `${" ".repeat(indent)}${block({ mode: "Pipeline", pipeline }, indent, "block")}\n`,
    textOf(MOVED).replaceAll(/^(?=.)/gm, "      "),
    text.slice(lines.at(-1)?.end),
  ].join("");
}

function verified(parsed: Parsed, wanted: JsonObject): string | undefined {
  try {
    const text = rewritten(parsed, wanted);
    return text !== undefined && jsonEqual(new Parsed(text, false).value, wanted) ? text : undefined;
  } catch (error) {
    if (error instanceof YamlFault) return undefined;
    throw error;
  }
}

/** Rewrites a Composition in Resources mode as the pipeline that it ran as. JSON and flow style get a new `spec`. */
export function rewriteAsPipeline(files: Files, { file, object, original }: ConvertedComposition): TextEdit[] {
  const raw = files.get(file) ?? "";
  const at = original.locate([]);
  const document = readYaml(file, raw).find((each) => each.locate([]).line === at.line);
  const text = document && verified(document.parsed, { ...original.object, spec: object.spec ?? null });
  if (!document || text === undefined) return setValue(files, at, ["spec"], object.spec ?? null);
  const clean = cleanText(raw);
  const { offset, parsed } = document;
  return editTo(file, raw, clean.slice(0, offset) + text + clean.slice(offset + parsed.text.length));
}
