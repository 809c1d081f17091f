import { isObject, type Json, listAt, stringAt, valueAt } from "../../kube/json.ts";
import type { Files } from "../../kube/source.ts";
import type { Changes } from "./changes.ts";
import type { History } from "./history.ts";
import type { Focus } from "./store.ts";

/** What a list of drafts shows, which can be read without their files. */
export interface DraftHeading {
  readonly id: string;
  readonly title: string;
  /** Milliseconds since 1970. It grows with each change, so it also tells one state of a draft from the next. */
  readonly savedAt: number;
  /** The lesson that it is an answer to. */
  readonly lesson?: string;
  /** The served folder that it is an edit of. Version 1 knew a folder only by its name. */
  readonly folder?: { readonly name: string; readonly id?: string };
  readonly focus: Focus;
}

export interface Draft extends DraftHeading {
  readonly files: Files;
  /** The changes that lead back to the files on disk that the edits started from. */
  readonly toDisk?: Changes;
  readonly toBaseline?: Changes;
  readonly imported: ReadonlySet<string>;
  readonly untrusted: boolean;
  readonly history?: History;
}

/** A draft on its way into the database. */
export interface Arrival {
  readonly draft: Draft;
  /** The page that it comes from, which may overwrite what it wrote itself. */
  readonly writer: string;
  /** The `savedAt` of the stored draft that it is an edit of. */
  readonly base?: number;
}

const VERSION = 1;

/** For the places that can be written while a page closes, which take only text. The history is left out. */
export function encodeDraft({ draft, writer, base }: Arrival): string {
  const { files, folder, toDisk = [], toBaseline, imported, history: _, ...rest } = draft;
  return JSON.stringify({
    ...{ version: VERSION, writer, base },
    ...rest,
    files: [...files],
    folder: folder && { ...folder, toDisk: [...toDisk] },
    toBaseline: toBaseline && [...toBaseline],
    imported: [...imported],
  });
}

/** Undefined for text that is damaged, or that a later release wrote. */
export function decodeDraft(text: string): Arrival | undefined {
  const stored = parse(text);
  if (!isObject(stored) || stored.version !== VERSION) return undefined;
  const { id, title, savedAt, base, imported } = stored;
  if (typeof id !== "string" || typeof title !== "string" || typeof savedAt !== "number") return undefined;
  const files = new Map<string, string>();
  for (const [path, content] of changesAt(stored, "files") ?? []) if (content !== undefined) files.set(path, content);
  if (files.size === 0) return undefined;
  const name = stringAt(stored, "folder", "name");
  const draft: Draft = {
    ...{ id, title, savedAt, files },
    lesson: stringAt(stored, "lesson"),
    folder: name === undefined ? undefined : { name, id: stringAt(stored, "folder", "id") },
    focus: focusIn(stored),
    toDisk: changesAt(stored, "folder", "toDisk"),
    toBaseline: changesAt(stored, "toBaseline"),
    // Where that is not recorded, any file may have been imported, from anyone.
    imported: new Set(Array.isArray(imported) ? imported.map(String) : files.keys()),
    untrusted: stored.untrusted !== false,
  };
  return { draft, writer: stringAt(stored, "writer") ?? "", base: typeof base === "number" ? base : undefined };
}

export function focusIn(holder: Json): Focus {
  const part = (key: keyof Focus): string | undefined => stringAt(holder, "focus", key);
  return { selection: part("selection"), file: part("file"), example: part("example") };
}

function parse(text: string): Json {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

function changesAt(stored: Json, ...keys: readonly string[]): Changes | undefined {
  if (valueAt(stored, ...keys) === undefined) return undefined;
  const found = new Map<string, string | undefined>();
  for (const pair of listAt(stored, ...keys)) {
    const path = stringAt(pair, 0);
    if (path !== undefined) found.set(path, stringAt(pair, 1));
  }
  return found;
}

export function newId(): string {
  return Date.now().toString(36) + Math.random().toString(36).slice(2, 8);
}
