// Drafts wait in localStorage for the next page to move them into the database: those that version 0.1 kept there, and
// those that a page could not store before it closed, since only localStorage can be written without waiting.
import { type Arrival, decodeDraft, encodeDraft } from "./draft.ts";

const PREFIX = "fixpoint.draft.";

/** Where storage is blocked, even naming `localStorage` throws. */
function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

/** Entries that cannot be read are left where they are. */
export function readInbox(): Arrival[] {
  const texts = withStorage((storage) =>
    Object.keys(storage).flatMap((key) => (key.startsWith(PREFIX) && storage.getItem(key)) || []),
  );
  return (texts ?? []).flatMap((text) => decodeDraft(text) ?? []);
}

/** Tells whether there was room. */
export function leaveInInbox(arrival: Arrival): boolean {
  const left = withStorage((storage) => {
    storage.setItem(PREFIX + arrival.draft.id, encodeDraft(arrival));
    return true;
  });
  return left ?? false;
}

export function removeFromInbox(id: string): void {
  withStorage((storage) => storage.removeItem(PREFIX + id));
}
