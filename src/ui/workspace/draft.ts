import { isObject, type Json, listAt, stringAt } from "../../kube/json.ts";
import type { Files } from "../../kube/source.ts";
import type { Changes } from "./changes.ts";

export interface Draft {
  readonly id: string;
  readonly title: string;
  /** Milliseconds since 1970. */
  readonly savedAt: number;
  readonly files: Files;
  /** The lesson that it is an answer to. */
  readonly lesson?: string;
  /** The served folder that it is an edit of, with the changes that lead back to what was on disk. */
  readonly folder?: { readonly name: string; readonly toDisk: Changes };
}

const VERSION = 1;

export function encodeDraft({ files, folder, ...rest }: Draft): string {
  return JSON.stringify({
    version: VERSION,
    ...rest,
    files: [...files],
    folder: folder && { name: folder.name, toDisk: [...folder.toDisk] },
  });
}

/** Undefined for text that is damaged, or that a later release wrote. */
export function decodeDraft(text: string): Draft | undefined {
  const stored = parse(text);
  if (!isObject(stored) || stored.version !== VERSION) return undefined;
  const { id, title, savedAt } = stored;
  if (typeof id !== "string" || typeof title !== "string" || typeof savedAt !== "number") return undefined;
  const files = new Map<string, string>();
  for (const [path, content] of pairs(listAt(stored, "files"))) if (content !== undefined) files.set(path, content);
  if (files.size === 0) return undefined;
  const name = stringAt(stored, "folder", "name");
  const folder = name === undefined ? undefined : { name, toDisk: pairs(listAt(stored, "folder", "toDisk")) };
  return { id, title, savedAt, files, lesson: stringAt(stored, "lesson"), folder };
}

function parse(text: string): Json {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

function pairs(list: readonly Json[]): Changes {
  const found = new Map<string, string | undefined>();
  for (const pair of list) {
    const path = stringAt(pair, 0);
    if (path !== undefined) found.set(path, stringAt(pair, 1));
  }
  return found;
}
