import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import { changesBetween } from "./changes.ts";
import type { Arrival, Draft, DraftHeading } from "./draft.ts";

export interface ListedDraft extends DraftHeading {
  readonly fileCount: number;
  /** The kind in xr.yaml. */
  readonly kind?: string;
  readonly writer: string;
}

const PARTS = ["toDisk", "toBaseline", "imported", "untrusted", "history"] as const;
type Part = (typeof PARTS)[number];

/** Each file and each part has a record of its own, so that a keystroke writes one file and not the repository. */
interface Schema extends DBSchema {
  drafts: { key: string; value: ListedDraft };
  files: { key: [id: string, path: string]; value: { path: string; text: string; order: number } };
  parts: { key: [id: string, part: Part]; value: Partial<Pick<Draft, Part>> };
}

const STORES = ["drafts", "files", "parts"] as const;
let connection: Promise<IDBPDatabase<Schema>> | undefined;

/** Rejects where the browser blocks storage. */
async function database(): Promise<IDBPDatabase<Schema>> {
  const forget = (): void => {
    void connection?.then((opened) => opened.close()).catch(() => {});
    connection = undefined;
  };
  connection ??= openDB<Schema>("fixpoint", 1, {
    upgrade(created) {
      for (const name of STORES) created.createObjectStore(name);
    },
    blocking: forget,
    terminated: forget,
  });
  connection.catch(forget);
  return connection;
}

/** A list sorts after every string. */
function recordsOf(id: string): IDBKeyRange {
  return IDBKeyRange.bound([id], [id, []]);
}

export function listedAs({ draft, writer }: Arrival): ListedDraft {
  const { id, title, savedAt, lesson, folder, focus, files } = draft;
  const kind = /^kind: *(\w+)/m.exec(files.get("xr.yaml") ?? "")?.[1];
  return { id, title, savedAt, lesson, folder, focus, writer, kind, fileCount: files.size };
}

export async function listStored(): Promise<ListedDraft[]> {
  return (await database()).getAll("drafts");
}

export async function readStored(id: string): Promise<Draft | undefined> {
  const transaction = (await database()).transaction(STORES);
  const [heading, records, parts] = await Promise.all([
    transaction.objectStore("drafts").get(id),
    transaction.objectStore("files").getAll(recordsOf(id)),
    transaction.objectStore("parts").getAll(recordsOf(id)),
    transaction.done,
  ]);
  if (!heading) return undefined;
  const files = new Map(records.sort((a, b) => a.order - b.order).map(({ path, text }) => [path, text]));
  return Object.assign({ ...heading, files, imported: new Set<string>(), untrusted: true }, ...parts);
}

/**
 * Stores a draft, unless another page has changed it since `base`. Given the draft as this page last read or wrote it,
 * only the difference is written. Rejects when storage is full or blocked.
 */
export async function writeStored(arrival: Arrival, known?: Draft): Promise<"stored" | "changed elsewhere"> {
  const { draft, writer, base } = arrival;
  const transaction = (await database()).transaction(STORES, "readwrite");
  const [drafts, files, parts] = [
    transaction.objectStore("drafts"),
    transaction.objectStore("files"),
    transaction.objectStore("parts"),
  ];
  async function write(): Promise<"stored" | "changed elsewhere"> {
    const stored = await drafts.get(draft.id);
    if (stored && stored.writer !== writer && stored.savedAt !== base) return "changed elsewhere";
    if (stored && stored.savedAt > draft.savedAt) return "stored";
    const before = stored?.savedAt === known?.savedAt ? known : undefined;
    const changes = changesBetween(before?.files ?? new Map(), draft.files);
    const reordered = !before || [...changes].some(([path, text]) => text === undefined || !before.files.has(path));
    const records = [...draft.files].map(([path, text], order) => ({ path, text, order }));
    // Another tab may have renamed it.
    const title = stored && before?.title === draft.title ? stored.title : draft.title;
    await Promise.all([
      reordered && files.delete(recordsOf(draft.id)),
      ...records.map((record) => (reordered || changes.has(record.path)) && files.put(record, [draft.id, record.path])),
      ...PARTS.map((part) => draft[part] !== before?.[part] && parts.put({ [part]: draft[part] }, [draft.id, part])),
      drafts.put({ ...listedAs(arrival), title }, draft.id),
    ]);
    return "stored";
  }
  return (await Promise.all([write(), transaction.done]))[0];
}

/** Changes what is no edit of the files, and so cannot clash with another page's. */
export async function amendStored(id: string, change: Partial<Pick<DraftHeading, "title" | "focus">>): Promise<void> {
  const { store, done } = (await database()).transaction("drafts", "readwrite");
  await Promise.all([store.get(id).then((stored) => stored && store.put({ ...stored, ...change }, id)), done]);
}

/** With `savedAt`, a draft that has changed since then stays. */
export async function deleteStored(id: string, savedAt?: number): Promise<void> {
  const transaction = (await database()).transaction(STORES, "readwrite");
  async function remove(): Promise<void> {
    if (savedAt !== undefined && (await transaction.objectStore("drafts").get(id))?.savedAt !== savedAt) return;
    await Promise.all(
      STORES.map((name) => transaction.objectStore(name).delete(name === "drafts" ? id : recordsOf(id))),
    );
  }
  await Promise.all([remove(), transaction.done]);
}
