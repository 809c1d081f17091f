import { parseDuration } from "../../kube/duration.ts";
import type { Kind } from "../../kube/identity.ts";
import { type Json, type JsonObject, jsonEqual, listAt, type Path, valueAt } from "../../kube/json.ts";
import type { Files, TextEdit } from "../../kube/source.ts";
import { applyEdits, cleanText } from "../../kube/text.ts";
import { parseYaml, readYaml } from "../../kube/yaml/read.ts";
import { DEFAULT_SETTINGS, settingsFile } from "../defaults.ts";
import type { Overrides, Role } from "../scenario.ts";
import { editDocument, type Operation } from "./document.ts";
import { editTo } from "./raw.ts";
import { block } from "./spelling.ts";

function operate(file: string, text: string, operation: Operation): string {
  const [document] = readYaml(file, text);
  if (document) return editDocument(text, document, operation, "compact");
  if (operation.type === "remove") return text;
  const nest = (value: Json, segment: string | number): Json =>
    typeof segment === "number" ? [value] : { [segment]: value };
  const settings = operation.path.reduceRight(nest, operation.value);
  const spelled = file.endsWith(".json") ? JSON.stringify(settings, null, 2) : block(settings, 0, "compact");
  return `${text}${text === "" || text.endsWith("\n") ? "" : "\n"}${spelled}\n`;
}

/** Edits a file of settings, by default the top scenario.yaml, or creates it. `plan` sees them as they are written. */
export function editSettings(
  files: Files,
  plan: (settings: Json) => readonly Operation[],
  file = settingsFile(files),
): TextEdit[] {
  const raw = files.get(file) ?? "";
  const edited = plan(parseYaml(raw, file)).reduce((text, operation) => operate(file, text, operation), cleanText(raw));
  // Removing the last setting leaves an empty mapping, which is noise in a file that may be empty.
  return editTo(
    file,
    raw,
    file.endsWith(".json") || /^\{\}$/m.test(raw) ? edited : edited.replace(/^\{\}(?:\n|$)/m, ""),
  );
}

/** Undefined removes the setting. */
export function setSetting(files: Files, path: Path, value: Json | undefined, file?: string): TextEdit[] {
  return editSettings(
    files,
    () => [value === undefined ? { type: "remove", path } : { type: "set", path, value }],
    file,
  );
}

export function setUse(files: Files, role: Role, path: string): TextEdit[] {
  return setSetting(files, ["use", role], path);
}

/** Files that give this world and version by themselves. They are the same files if they already do. */
export function pinSettings(files: Files, overrides: Overrides): Files {
  const edits = editSettings(files, (settings) =>
    (["crossplane", "world"] as const).flatMap((key) => {
      const value = overrides[key];
      return value && value !== (valueAt(settings, key) ?? DEFAULT_SETTINGS[key])
        ? [{ type: "set", path: [key], value }]
        : [];
    }),
  );
  const file = settingsFile(files);
  return edits.length === 0 ? files : new Map(files).set(file, applyEdits(files.get(file) ?? "", edits));
}

function secondsOf(duration: Json | undefined): number {
  return parseDuration(String(duration)).seconds ?? 0;
}

/** Adds an event after those that are not later, and extends `until` if the clock would stop before it. */
export function appendEvent(files: Files, event: JsonObject, file?: string): TextEdit[] {
  return editSettings(
    files,
    (settings) => {
      const at = secondsOf(event.at);
      const index = listAt(settings, "timeline").findLastIndex((each) => secondsOf(valueAt(each, "at")) <= at) + 1;
      const insert: Operation = { type: "insert", path: ["timeline", index], value: event };
      const until = valueAt(settings, "until") ?? undefined;
      return until === undefined || secondsOf(until) > at
        ? [insert]
        : [insert, { type: "set", path: ["until"], value: `${Math.ceil(at) + 10}s` }];
    },
    file,
  );
}

export function removeEvent(files: Files, index: number, file?: string): TextEdit[] {
  const plan = (settings: Json): Operation[] => [
    { type: "remove", path: listAt(settings, "timeline").length > 1 ? ["timeline", index] : ["timeline"] },
  ];
  return editSettings(files, plan, file);
}

export function appendDeny(files: Files, { apiVersion, kind }: Kind, file?: string): TextEdit[] {
  return editSettings(
    files,
    (settings) => {
      const denied = listAt(settings, "deny");
      const value = { apiVersion, kind };
      return denied.some((each) => jsonEqual(each, value))
        ? []
        : [{ type: "insert", path: ["deny", denied.length], value }];
    },
    file,
  );
}
