import { changesBetween } from "./changes.ts";
import { type Draft, decodeDraft, encodeDraft } from "./draft.ts";
import { dismiss, notify } from "./notice-store.ts";
import { currentPlace, recordPlace } from "./place.ts";
import { draftIdOfKey, dropOldDrafts, hasRefusedDrafts, readShelf, removeDraft, writeShelf } from "./shelf.ts";
import { useWorkspace, type Workspace } from "./store.ts";

const DELAY_MS = 400;

const REFUSALS = {
  full: "This browser's storage is full, so your changes are kept only while this tab is open. Delete an old draft, or download the files from Share.",
  blocked:
    "This browser blocks storage, so your changes are kept only while this tab is open. To keep them, copy a link or download the files from Share.",
};

/** The draft of the open files, and its text as this tab last read or wrote it. */
let held: { readonly id: string; readonly text?: string; readonly refused?: boolean } | undefined;
let unsaved = false;
let timer: ReturnType<typeof setTimeout> | undefined;

export function openDraftId(): string | undefined {
  return held?.id;
}

export function newId(): string {
  return Date.now().toString(36) + Math.random().toString(36).slice(2, 8);
}

function draftOf({ files, origin, opening, disk }: Workspace, id: string, savedAt: number): Draft {
  return {
    id,
    title: opening.title ?? "Untitled",
    savedAt,
    files,
    lesson: origin.type === "lesson" ? (origin.name ?? origin.id) : undefined,
    folder: disk && { name: origin.name ?? "", toDisk: changesBetween(files, disk) },
  };
}

function takenOver(): boolean {
  return held !== undefined && !held.refused && (readShelf(held.id) ?? held.text) !== held.text;
}

function store(workspace: Workspace, savedAt = Date.now()): void {
  unsaved = false;
  if (takenOver()) {
    held = undefined;
    const text = "Another tab changed this draft, so this tab now has its own copy. Both are under Drafts.";
    notify({ topic: "tabs", tone: "accent", text });
  }
  const draft = draftOf(workspace, held?.id ?? newId(), savedAt);
  if (draft.folder?.toDisk.size === 0) {
    removeDraft(draft.id);
    held = undefined;
    return;
  }
  const text = encodeDraft(draft);
  const outcome = writeShelf(draft.id, text);
  if (outcome === "stored") dismiss("storage");
  else if (!held?.refused) notify({ topic: "storage", tone: "warn", text: REFUSALS[outcome] });
  if (!held) dropOldDrafts();
  held = { id: draft.id, text, refused: outcome !== "stored" };
}

function remember(): void {
  const { selection, file, origin } = useWorkspace.getState();
  const { hash, example } = currentPlace();
  if (!held) recordPlace({ hash, example, selection, file });
  else {
    const spare = held.refused ? held.text : undefined;
    recordPlace({ hash: origin.type === "lesson" ? hash : "", draft: held.id, spare, selection, file });
  }
}

/** For when the history entry on screen is no longer the one that the open files belong to. */
export function saveFilesOnly(workspace = useWorkspace.getState()): void {
  clearTimeout(timer);
  timer = undefined;
  if (unsaved) store(workspace);
}

export function saveNow(): void {
  if (timer === undefined && !unsaved) return;
  saveFilesOnly();
  remember();
}

/** Tries again to store a draft that did not fit. */
export function retrySave(): void {
  unsaved ||= held?.refused === true;
  saveNow();
}

function onChange(now: Workspace, before: Workspace): void {
  if (now.origin !== before.origin) {
    saveFilesOnly(before);
    const id = now.opening.draft;
    const spare = currentPlace().spare;
    held = id === undefined ? undefined : { id, text: readShelf(id) };
    // An import has no address to be opened from again, and a spare copy may fit by now.
    unsaved = now.origin.type === "import" || spare !== undefined;
    saveNow();
    return;
  }
  const edited = now.files !== before.files || now.disk !== before.disk;
  unsaved ||= edited;
  if (edited && (!held || held.refused)) saveNow();
  else if (edited || now.selection !== before.selection || now.file !== before.file)
    timer ??= setTimeout(saveNow, DELAY_MS);
}

function onStorage({ key, newValue }: StorageEvent): void {
  // A draft that another tab deleted is still on screen here, so it is stored again.
  if (!held || draftIdOfKey(key) !== held.id || (newValue !== null && !takenOver())) return;
  // The copy keeps its age, so that a new tab opens the draft that was typed in last.
  store(useWorkspace.getState(), unsaved ? Date.now() : decodeDraft(held.text ?? "")?.savedAt);
  remember();
}

export function startAutosave(): void {
  useWorkspace.subscribe(onChange);
  addEventListener("storage", onStorage);
  addEventListener("pagehide", saveNow);
  document.addEventListener("visibilitychange", saveNow);
  addEventListener("beforeunload", (event) => {
    saveNow();
    if (hasRefusedDrafts()) event.preventDefault();
  });
}
