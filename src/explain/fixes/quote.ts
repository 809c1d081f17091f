import type { Fix } from "../../trace/finding.ts";
import type { Line } from "../lines.ts";
import { isEscaped, replaceIn } from "./edits.ts";

const BARE_FIELD =
  /(?<![\w./-])([\w./-]+)["']?\s*[:=]\s+(true|false|yes|no|on|off|y|n|-?\d[\d.]*|\{\{[^{}]*\}\})(?=\s*(?:$|[,}#]|\/\/))/gi;
const READY_ANNOTATION = "gotemplating.fn.crossplane.io/ready";

function asString(key: string, value: string): string | undefined {
  if (value.startsWith("{{")) {
    return /quote/.test(value) || key === READY_ANNOTATION ? undefined : value.replace(/\s*(-?\}\})$/, " | quote $1");
  }
  if (key !== READY_ANNOTATION) return `"${value}"`;
  return /^(true|yes|on|y)$/i.test(value) ? '"True"' : '"False"';
}

/** Makes a string of the one bare boolean, number or template action on these lines, under this key if one is given. */
export function quoteScalar(lines: readonly (Line | undefined)[], key?: string): Fix[] {
  const fixes = lines.flatMap((line) => {
    if (!line || isEscaped(line)) return [];
    return [...line.text.matchAll(BARE_FIELD)].flatMap(({ 0: field, 1: name = "", 2: value = "", index }) => {
      const text = (key ?? name) === name ? asString(name, value) : undefined;
      const column = index + field.length - value.length;
      return text ? [{ title: `Quote ${value}`, edits: [replaceIn(line, column, value.length, text)] }] : [];
    });
  });
  return fixes.length === 1 ? fixes : [];
}

const QUOTED_FIELD =
  /(?<![\w./-])([\w./-]+)["']?\s*[:=]\s*((["'])(-?\d+(?:\.\d+)?|true|false|\{\{[^{}]*\}\})\3|\{\{[^{}]*\|\s*s?quote\s*-?\}\})/g;

/** The reverse: takes the quotes, or the template's `quote`, from the one value under this key. */
export function unquoteScalar(line: Line | undefined, key: string): Fix[] {
  if (!line || isEscaped(line)) return [];
  const [match, another] = [...line.text.matchAll(QUOTED_FIELD)].filter(([, name]) => name === key);
  if (!match || another) return [];
  const { 0: field, 2: value = "", 4: bare = value.replace(/\s*\|\s*s?quote(?=\s*-?\}\}$)/, ""), index } = match;
  const edit = replaceIn(line, index + field.length - value.length, value.length, bare);
  return [{ title: `Unquote ${value}`, edits: [edit] }];
}
