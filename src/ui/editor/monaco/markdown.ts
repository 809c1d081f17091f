import type { Json } from "../../../kube/json.ts";
import { printYaml } from "../../../kube/print-yaml.ts";

const SHOWN_LINES = 40;

/** Inside a fence longer than any run of backticks in it, users' text stays text. */
export function codeBlock(text: string, language = "plaintext"): { value: string } {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return { value: `${fence}${language}\n${text}\n${fence}` };
}

export function valueBlock(value: Json): { value: string } {
  const lines = printYaml(value).trimEnd().split("\n");
  const rest = lines.length > SHOWN_LINES ? [`# and ${lines.length - SHOWN_LINES} more lines`] : [];
  return codeBlock([...lines.slice(0, SHOWN_LINES), ...rest].join("\n"), "large-yaml");
}
