import type { Files } from "../../kube/source.ts";

export const INSPECTOR_FILE = "inspector.jsonl";

/** The log, if it is all that the files hold. Such files are shown as they are, not run. */
export function inspectorLogOf(files: Files): string | undefined {
  return files.size === 1 ? files.get(INSPECTOR_FILE) : undefined;
}

/** Whether text has an event of Crossplane's pipeline inspector, in either of the sidecar's formats. */
export function isInspectorLog(text: string): boolean {
  const lines = text.split("\n", 200);
  const isEvent = (line: string): boolean => line.includes('"traceId"') && /"type": ?"(?:REQUEST|RESPONSE)"/.test(line);
  return lines.some((line) => isEvent(line) || /^=== (?:REQUEST|RESPONSE) ===\s*$/.test(line));
}
