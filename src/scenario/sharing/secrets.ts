import { identityOf, qualifiedName } from "../../kube/identity.ts";
import { type Path, stringAt } from "../../kube/json.ts";
import { lineStarts } from "../../kube/text.ts";
import { childOf, type MapNode, nearest, resolved, type Span, type YamlNode } from "../../kube/yaml/node.ts";
import { LAST_APPLIED } from "../server-fields.ts";

/** A secret value, at offsets of the text that was searched. */
export interface Secret extends Span {
  readonly what: string;
  readonly value: string;
  readonly base64: boolean;
  readonly quoted: boolean;
}

/** What a file is, as far as that changes where its secrets are. */
export interface Hints {
  /** It holds function requests or responses, whose connection details and credentials are in base64. */
  readonly messages: boolean;
  /** Each of its objects is taken for a Secret, with or without a kind. */
  readonly credentials: boolean;
}

function valuesOf(node: YamlNode | undefined, what: string, base64: boolean): Secret[] {
  const found = node && resolved(node);
  if (!found) return [];
  if (found.type === "list") return found.items.flatMap((item) => valuesOf(item, what, base64));
  if (found.type === "map")
    return [...found.entries].flatMap(([key, entry]) => valuesOf(entry.node, `${what}.${key}`, base64));
  if (found.value === null || found.value === "") return [];
  const { start, end, value, style } = found;
  return [{ start, end, what, value: String(value), base64, quoted: style === "double" || typeof value !== "string" }];
}

function inSecret(node: MapNode): Secret[] {
  const title = `Secret ${qualifiedName(identityOf(node.value))}`.trim();
  const lastApplied = nearest(node, ["metadata", "annotations", LAST_APPLIED]);
  return [
    ...valuesOf(childOf(node, "data")?.node, `${title}: data`, true),
    ...valuesOf(childOf(node, "stringData")?.node, `${title}: stringData`, false),
    ...valuesOf(lastApplied.exact ? lastApplied.node : undefined, `${title}: last-applied annotation`, false),
  ];
}

/** The secrets anywhere in a document. An alias is followed to its anchor, as that is where the text is. */
export function secretsInTree(text: string, root: YamlNode, hints: Hints): Secret[] {
  const secrets: Secret[][] = [];
  const visit = (node: YamlNode, path: Path, isSecret: boolean): void => {
    if (node.type === "scalar" && typeof node.value === "string" && node.value.includes("Secret")) {
      const isAnnotation =
        path.at(-1) === LAST_APPLIED && /"kind": ?"Secret"/.test(node.value) && /"(?:stringD|d)ata"/.test(node.value);
      if (isAnnotation) secrets.push(valuesOf(node, "a last-applied annotation that holds a Secret", false));
      else if (node.style === "literal") secrets.push(secretsInLines(text, node));
    }
    if (node.type === "list") for (const [i, item] of node.items.entries()) visit(item, [...path, i], isSecret);
    if (node.type !== "map") return;
    const kind = stringAt(node.value, "kind");
    if (kind === "Secret" || (isSecret && kind === undefined)) secrets.push(inSecret(node));
    for (const [key, entry] of node.entries) {
      const isDetails = key === "connectionDetails" && (hints.messages || path.at(-1) === "provider");
      const isCredentials = key === "data" && path.at(-1) === "credentialData";
      if (isDetails) secrets.push(valuesOf(entry.node, "connectionDetails", hints.messages));
      else if (isCredentials) secrets.push(valuesOf(entry.node, `credentials ${path.at(-2)}: data`, true));
      else if (!entry.merged) visit(entry.node, [...path, key], kind === "SecretList" && key === "items");
    }
  };
  visit(root, [], hints.credentials);
  return secrets.flat();
}

const SECTION = /^(\s*(?:- )?"?)(data|stringData|connectionDetails)"?:[ \t]*/;
const ENTRY = /^\s*["']?([\w./-]+)["']?:[ \t]+(?=\S)/;
const FLOW_ENTRY = /([\w./-]+)["']?:\s*("(?:[^"\\]|\\.)*"?|'[^']*'?|[^\s,{}][^,{}]*?(?=\s*(?:[,}]|$)))/dg;

function isSecretDocument(document: string): boolean {
  return /\bkind"?:\s*["']?Secret\b/.test(document) || /^\s*(?:-\s+)?provider:/m.test(document);
}

/**
 * The secrets in text that does not parse, such as a template or a file with a typo, going by its indentation. A value
 * with a template action in it is code, and stays.
 */
export function secretsInLines(text: string, { start, end }: Span): Secret[] {
  let offset = start;
  return text
    .slice(start, end)
    .split(/(?<=\n)(?=[ \t]*---)/)
    .flatMap((document) => {
      const base = offset;
      offset += document.length;
      return isSecretDocument(document) ? secretsInDocumentLines(document, base) : [];
    });
}

function secretsInDocumentLines(document: string, base: number): Secret[] {
  const secrets: Secret[] = [];
  const starts = lineStarts(document);
  let section: { name: string; indent: number } | undefined;
  let block: { key: string; indent: number } | undefined;
  for (const [index, line] of document.split("\n").entries()) {
    const indent = line.search(/\S/);
    const add = (key: string, from: number, value: string): void => {
      const start = base + (starts[index] ?? 0) + from;
      const [what, base64] = [`Secret: ${section?.name ?? "metadata"}.${key}`, section?.name === "data"];
      if (!value.includes("{{"))
        secrets.push({ start, end: start + value.length, what, value, base64, quoted: value.startsWith('"') });
    };
    if (indent === -1 || /^\s*\{\{/.test(line)) continue;
    if (block && indent > block.indent) {
      add(block.key, indent, line.trim());
      continue;
    }
    block = undefined;
    if (line[indent] === "#") continue;
    if (section && indent <= section.indent && !line.startsWith("\t")) section = undefined;
    const opening = SECTION.exec(line);
    const entry = ENTRY.exec(line);
    if (opening) {
      section = { name: opening[2] ?? "", indent: opening[1]?.replace('"', "").length ?? 0 };
      const rest = line.includes("{{") ? "" : line.slice(opening[0].length);
      for (const match of rest.matchAll(FLOW_ENTRY))
        add(match[1] ?? "", opening[0].length + (match.indices?.[2]?.[0] ?? 0), match[2] ?? "");
    } else if (entry && (section || entry[1] === LAST_APPLIED)) {
      const value = line
        .slice(entry[0].length)
        .trimEnd()
        .replace(/(?<="),$/, "");
      block = { key: entry[1] ?? "", indent };
      if (!/^[|>][-+\d]*(?:\s|$)/.test(value)) add(block.key, entry[0].length, value);
    } else if (section && /[^\s{}[\],]/.test(line) && !/:\s*$/.test(line)) add("(a line)", indent, line.trim());
  }
  return secrets;
}
