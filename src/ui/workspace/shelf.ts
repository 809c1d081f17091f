import { type Draft, decodeDraft } from "./draft.ts";

const PREFIX = "fixpoint.draft.";
export const KEPT_DRAFTS = 20;

/** Drafts that the browser refused to store. They can be gone back to for as long as the page lives. */
const refused = new Map<string, string>();

export function draftIdOfKey(key: string | null): string | undefined {
  return key?.startsWith(PREFIX) ? key.slice(PREFIX.length) : undefined;
}

/** Where storage is blocked, even naming `localStorage` throws. */
function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

export function readShelf(id: string): string | undefined {
  return refused.get(id) ?? withStorage((storage) => storage.getItem(PREFIX + id)) ?? undefined;
}

export function writeShelf(id: string, text: string): "stored" | "full" | "blocked" {
  try {
    localStorage.setItem(PREFIX + id, text);
    refused.delete(id);
    return "stored";
  } catch (error) {
    refused.set(id, text);
    return error instanceof DOMException && error.name === "QuotaExceededError" ? "full" : "blocked";
  }
}

export function removeDraft(id: string): void {
  refused.delete(id);
  withStorage((storage) => storage.removeItem(PREFIX + id));
}

export function hasRefusedDrafts(): boolean {
  return refused.size > 0;
}

/** The newest first. Entries that cannot be read are left where they are. */
export function listDrafts(): Draft[] {
  const keys = withStorage((storage) => Array.from({ length: storage.length }, (_, i) => storage.key(i))) ?? [];
  const ids = new Set([...refused.keys(), ...keys.flatMap((key) => draftIdOfKey(key) ?? [])]);
  return [...ids].flatMap((id) => decodeDraft(readShelf(id) ?? "") ?? []).sort((a, b) => b.savedAt - a.savedAt);
}

/** Answers to lessons are counted apart, so that a course does not push out the user's own work. */
export function dropOldDrafts(): void {
  const drafts = listDrafts();
  for (const answers of [true, false]) {
    const ofKind = drafts.filter(({ lesson }) => (lesson !== undefined) === answers);
    for (const { id } of ofKind.slice(KEPT_DRAFTS)) removeDraft(id);
  }
}
