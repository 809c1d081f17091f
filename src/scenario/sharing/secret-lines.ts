import { InputError } from "../../kube/source.ts";
import { lineStarts } from "../../kube/text.ts";
import type { Span } from "../../kube/yaml/node.ts";
import { parseYaml } from "../../kube/yaml/read.ts";
import { LAST_APPLIED } from "../server-fields.ts";
import type { Secret } from "./secret.ts";
import { literalsInTemplate, literalsOfVariables } from "./secret-literals.ts";

const SECTION = /^(\s*(?:- )?"?)(data|stringData|connectionDetails)"?:[ \t]*/;
const ENTRY = /^\s*["']?([\w./-]+)["']?:[ \t]+(?=\S)/;
const FLOW_ENTRY = /([\w./-]+)["']?:\s*("[^"\\]*(?:\\.[^"\\]*)*"?|'[^']*'?|[^\s,{}][^,{}]*?(?=\s*(?:[,}]|$)))/dg;

/** Tells which sections of a document hold secrets. Another kind of object may only mention `kind: Secret`. */
function sectionTest(document: string, credentials: boolean): (name: string, indent: number) => boolean {
  const kinds = [...document.matchAll(/^([ \t{-]*)"?kind"?:[ \t]*["']?(\w*)/gm)].map(([, lead = "", kind]) => ({
    indent: lead.length,
    kind,
  }));
  const indents = new Set(kinds.filter(({ kind }) => kind === "Secret").map(({ indent }) => indent));
  const isOnlySecrets = credentials || (indents.size > 0 && kinds.every(({ kind }) => kind === "Secret"));
  const isTimeline = /^timeline:/m.test(document);
  return (name, indent) => isTimeline || (name !== "connectionDetails" && (isOnlySecrets || indents.has(indent)));
}

/** The template variables that secret values use, each with the value that it is in. */
type Variables = Map<string, Pick<Secret, "what" | "base64">>;

/**
 * The secrets in text that does not parse, such as a template or a file with a typo, going by its indentation. Of a
 * value with a template action in it, only the literals count. With `credentials`, an object needs no kind.
 */
export function secretsInLines(text: string, { start, end }: Span, credentials = false): Secret[] {
  const variables: Variables = new Map();
  const whole = text.slice(start, end);
  let offset = start;
  const written = whole.split(/(?<=\n)(?=[ \t]*---)/).flatMap((document) => {
    const base = offset;
    offset += document.length;
    if (!credentials && !/Secret|connectionDetails/.test(document)) return [];
    return secretsInDocumentLines(document, base, sectionTest(document, credentials), variables);
  });
  return [...written, ...literalsOfVariables(whole, start, variables)];
}

/** A value as YAML would read it, less its quotes or the comment behind it. */
function unquoted(value: string): string {
  try {
    if (/^["']/.test(value)) return String(parseYaml(value));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
  return /^(["'])(.*?)\1?(?:\s+#.*)?$/.exec(value)?.[2] ?? value.replace(/\s+#.*/, "");
}

function secretsInDocumentLines(
  document: string,
  base: number,
  isSecret: ReturnType<typeof sectionTest>,
  variables: Variables,
): Secret[] {
  const secrets: Secret[] = [];
  const starts = lineStarts(document);
  let section: { name: string; indent: number } | undefined;
  let block: { key: string; indent: number } | undefined;
  for (const [index, line] of document.split("\n").entries()) {
    const indent = line.search(/\S/);
    const add = (key: string, from: number, value: string): void => {
      const start = base + (starts[index] ?? 0) + from;
      const [what, base64] = [`Secret: ${section?.name ?? "metadata"}.${key}`, section?.name === "data"];
      if (!value.includes("{{")) {
        const quoted = value.startsWith('"');
        secrets.push({ start, end: start + value.length, what, value: unquoted(value), base64, quoted });
        return;
      }
      secrets.push(...literalsInTemplate(value, start, { what, base64 }));
      for (const name of value.match(/\$\w+(?![\w.])/g) ?? [])
        variables.set(name, { what, base64: base64 && !value.includes("b64enc") });
    };
    const isBelowKey = block !== undefined && indent > block.indent;
    if (indent === -1 || (/^\s*\{\{/.test(line) && !isBelowKey)) continue;
    if (block && isBelowKey) {
      add(block.key, indent, line.trim());
      continue;
    }
    block = undefined;
    if (line[indent] === "#") continue;
    if (section && indent <= section.indent && !line.startsWith("\t")) section = undefined;
    const opening = SECTION.exec(line);
    const entry = ENTRY.exec(line);
    const opened = { name: opening?.[2] ?? "", indent: opening?.[1]?.replace('"', "").length ?? 0 };
    if (opening && !section && isSecret(opened.name, opened.indent)) {
      section = opened;
      const rest = line.slice(opening[0].length);
      // An action has braces, quotes and commas of its own, which must not end the value that it is in.
      for (const match of rest.replace(/\{\{.*?\}\}/g, (action) => "_".repeat(action.length)).matchAll(FLOW_ENTRY)) {
        const [from, to] = match.indices?.[2] ?? [0, 0];
        add(match[1] ?? "", opening[0].length + from, rest.slice(from, to));
      }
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
