import type { Fix } from "../../trace/finding.ts";
import { type Line, replaceIn } from "./lines.ts";

const NOT_A_STRING =
  /^(\s*(?:- )?["']?([\w./-]+)["']?\s*[:=]\s+)(true|false|yes|no|on|off|y|n|-?\d[\d.]*|\{\{[^{}"]*\}\})\s*(?:#.*|\/\/.*)?$/i;

/** Quotes the first bare boolean, number or template action among the lines, under this key if one is given. */
export function quoteScalar(lines: readonly Line[], key?: string): Fix[] {
  for (const line of lines) {
    const [, before = "", name, value] = NOT_A_STRING.exec(line.text) ?? [];
    if (value === undefined || (key !== undefined && name !== key)) continue;
    return [{ title: `Quote ${value}`, edits: [replaceIn(line, before.length, value.length, `"${value}"`)] }];
  }
  return [];
}
