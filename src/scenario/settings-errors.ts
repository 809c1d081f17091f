import * as z from "zod";
import { type Json, type Path, valueAt } from "../kube/json.ts";
import { InputError, type SourceDocument } from "../kube/source.ts";
import { settingsSchema } from "./settings-schema.ts";

const TYPE_NAMES = new Map([
  ["object", "a mapping"],
  ["record", "a mapping"],
  ["array", "a list"],
  ["string", "a string"],
  ["boolean", "true or false"],
]);

function described(value: Json | undefined): string {
  if (value === null || value === undefined) return "nothing";
  if (typeof value === "object") return Array.isArray(value) ? "a list" : "a mapping";
  return JSON.stringify(value).slice(0, 60);
}

function keysAt(schema: z.core.$ZodType | undefined, path: Path): string[] {
  if (schema instanceof z.ZodOptional) return keysAt(schema.unwrap(), path);
  if (schema instanceof z.ZodArray) return keysAt(schema.element, path.slice(1));
  if (!(schema instanceof z.ZodObject)) return [];
  return path[0] === undefined ? Object.keys(schema.shape) : keysAt(schema.shape[path[0]], path.slice(1));
}

/** An error on the line of a setting, whose message starts with the setting's path. */
export function settingError(document: SourceDocument, path: Path, cause: string, at: Path = path): InputError {
  const name = path.map((segment) => (typeof segment === "number" ? `[${segment}]` : `.${segment}`)).join("");
  return new InputError(name === "" ? cause : `${name.slice(1)}: ${cause}`, document.locate(at));
}

function errorOf(document: SourceDocument, issue: z.core.$ZodIssue): InputError {
  const path = issue.path.filter((segment) => typeof segment !== "symbol");
  const value = valueAt(document.object, ...path);
  if (issue.code === "unrecognized_keys") {
    const [key = ""] = issue.keys;
    const known = keysAt(settingsSchema, path).join(", ");
    return settingError(document, path, `unknown key ${JSON.stringify(key)}; the keys are ${known}`, [...path, key]);
  }
  if (value === undefined) return settingError(document, path.slice(0, -1), `"${path.at(-1)}" is missing`);
  if (issue.code === "too_small") return settingError(document, path, "must not be empty");
  const expected =
    issue.code === "invalid_type"
      ? `expected ${TYPE_NAMES.get(issue.expected) ?? issue.expected}`
      : issue.code === "invalid_value"
        ? `expected ${issue.values.map(String).join(" or ")}`
        : issue.message;
  return settingError(document, path, `${expected}, but found ${described(value)}`);
}

/** A misspelt key also makes the right one missing, so an unknown key is reported before anything else. */
export function schemaError(document: SourceDocument, issues: readonly z.core.$ZodIssue[]): InputError {
  const issue = issues.find(({ code }) => code === "unrecognized_keys") ?? issues[0];
  return issue ? errorOf(document, issue) : settingError(document, [], "invalid settings");
}
