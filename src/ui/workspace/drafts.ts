import { create } from "zustand";
import { type Arrival, type Draft, type DraftHeading, newId } from "./draft.ts";
import * as database from "./draft-database.ts";
import { leaveInInbox, readInbox, removeFromInbox } from "./draft-inbox.ts";

export type Refusal = "full" | "blocked";

interface Drafts {
  /** The newest first. */
  readonly list: readonly database.ListedDraft[];
  /** Why the last write failed, for as long as a draft is kept only in this page. */
  readonly refusal?: Refusal;
  /** The last draft that became a copy, because another tab had changed the original. */
  readonly copied?: { readonly from: string; readonly to: string };
}

export const useDrafts = create<Drafts>(() => ({ list: [] }));

export const THIS_PAGE = newId();

/** Drafts that are not in the database yet, or that it refused. They can be opened for as long as the page lives. */
const waiting = new Map<string, Arrival>();
/** The draft that this page last read or wrote, as it is in the database. */
let known: Draft | undefined;
/** Everything that touches the database goes in turn, so that a read sees every earlier write. */
let queue: Promise<unknown> = Promise.resolve();
let askedToPersist = false;
const otherTabs = new BroadcastChannel("fixpoint.drafts");

function inTurn<T>(work: () => Promise<T>): Promise<T> {
  const result = queue.then(work);
  queue = result.catch(() => {});
  return result;
}

function show(stored: readonly database.ListedDraft[]): void {
  const list = [...stored.filter(({ id }) => !waiting.has(id)), ...[...waiting.values()].map(database.listedAs)];
  useDrafts.setState({ list: list.sort((a, b) => b.savedAt - a.savedAt) });
}

async function refresh(): Promise<void> {
  show(await database.listStored().catch(() => []));
}

/** The id of a copy is the same in every page that makes it, so two that empty the inbox at once make one copy. */
function turnIntoCopy(from: string): void {
  const arrival = waiting.get(from);
  if (!arrival) return;
  const to = `${from.split("-")[0]}-${arrival.writer}${arrival.draft.savedAt.toString(36)}`;
  waiting.delete(from);
  waiting.set(to, { draft: { ...arrival.draft, id: to }, writer: arrival.writer });
  useDrafts.setState({ copied: { from, to } });
}

async function store(id: string): Promise<void> {
  const arrival = waiting.get(id);
  if (!arrival) return;
  const before = known?.id === id ? known : undefined;
  if ((await database.writeStored(arrival, before)) === "changed elsewhere") {
    turnIntoCopy(id);
    await store(useDrafts.getState().copied?.to ?? "");
  } else {
    if (waiting.get(id) === arrival) waiting.delete(id);
    if (arrival.writer === THIS_PAGE) known = arrival.draft;
    otherTabs.postMessage(id);
  }
  removeFromInbox(id);
}

async function storeWaiting(): Promise<void> {
  if (waiting.size === 0) return;
  let refusal: Refusal | undefined;
  for (const id of [...waiting.keys()]) {
    await store(id).catch((error: unknown) => {
      refusal = error instanceof DOMException && error.name === "QuotaExceededError" ? "full" : "blocked";
    });
  }
  useDrafts.setState({ refusal });
}

/** Stores a draft as soon as the write before it is over. `base` is the `savedAt` that it was opened with. */
export function saveDraft(draft: Draft, base?: number): void {
  waiting.set(draft.id, { draft, writer: THIS_PAGE, base });
  void inTurn(storeWaiting);
  // Without this, a browser may clear the database when the disk fills up, or after weeks without a visit.
  if (!askedToPersist) navigator.storage?.persist?.().catch(() => {});
  askedToPersist = true;
}

export function readDraft(id: string): Promise<Draft | undefined> {
  return inTurn(async () => {
    if (waiting.has(id)) return waiting.get(id)?.draft;
    known = await database.readStored(id).catch(() => undefined);
    return known;
  });
}

/** The list as it is after every write so far. */
export async function listDrafts(): Promise<readonly database.ListedDraft[]> {
  await inTurn(refresh);
  return useDrafts.getState().list;
}

export function amendDraft(id: string, change: Partial<Pick<DraftHeading, "title" | "focus">>): Promise<void> {
  const arrival = waiting.get(id);
  if (arrival) waiting.set(id, { ...arrival, draft: { ...arrival.draft, ...change } });
  return inTurn(async () => {
    await database.amendStored(id, change).catch(() => {});
    if (change.title !== undefined) otherTabs.postMessage(id);
  });
}

/** With `savedAt`, a draft that another tab has changed since then stays. */
export function deleteDraft(id: string, savedAt?: number): Promise<void> {
  return inTurn(async () => {
    const isOwn = waiting.delete(id);
    removeFromInbox(id);
    await database.deleteStored(id, isOwn && savedAt !== undefined ? known?.savedAt : savedAt).catch(() => {});
    otherTabs.postMessage(id);
    if (waiting.size === 0) useDrafts.setState({ refusal: undefined });
    await storeWaiting();
  });
}

/** A draft that the database refused, for keeping somewhere else. */
export function refusedDraft(id: string): Arrival | undefined {
  return useDrafts.getState().refusal && waiting.get(id);
}

/** For a page that is closing. Tells whether every draft will outlive it. */
export function secureDrafts(): boolean {
  return [...waiting.values()].map(leaveInInbox).every(Boolean);
}

/** Takes in what earlier pages left behind. `onElsewhere` hears of each draft that another tab writes or deletes. */
export function startDrafts(spare: Arrival | undefined, onElsewhere: (id: string) => void): void {
  const arrivals = [...readInbox(), ...(spare ? [spare] : [])].sort((a, b) => a.draft.savedAt - b.draft.savedAt);
  for (const arrival of arrivals) waiting.set(arrival.draft.id, arrival);
  void inTurn(storeWaiting);
  otherTabs.onmessage = ({ data }) => onElsewhere(String(data));
}
