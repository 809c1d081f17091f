import type { Files } from "../../kube/source.ts";
import { changesBetween } from "./changes.ts";
import { type Draft, decodeDraft, encodeDraft, newId } from "./draft.ts";
import * as drafts from "./drafts.ts";
import { dismiss, notify } from "./notice-store.ts";
import { currentPlace, placeInAddressBar, recordPlace } from "./place.ts";
import { type Focus, useWorkspace, type Workspace } from "./store.ts";
import { onlySwitched, switchesBetween } from "./switches.ts";

/** Safari throws past 100 history entries written in 30 seconds. */
const PLACE_INTERVAL_MS = 1000;

const REFUSALS: Record<drafts.Refusal, string> = {
  full: "This browser's storage is full, so your changes are kept only while this tab is open. Delete an old draft, or download the files from Share.",
  blocked:
    "This browser blocks storage, so your changes are kept only while this tab is open. To keep them, copy a link or download the files from Share.",
};

/** The draft of the open files, with its `savedAt` now and when it was opened. */
let open: { readonly id: string; readonly savedAt: number; readonly base?: number } | undefined;
/** The files as they were opened. */
let original: Files = new Map();
let placeTimer: ReturnType<typeof setTimeout> | undefined;

export function openDraftId(): string | undefined {
  return open?.id;
}

function focusOf({ selection, file, example }: Workspace): Focus {
  return { selection, file, example };
}

function draftOf(workspace: Workspace, id: string, savedAt: number): Draft {
  const { files, origin, title = "Untitled", disk, baseline, imported, untrusted, history } = workspace;
  return {
    ...{ id, title, savedAt, files, imported, untrusted, history },
    lesson: origin.type === "lesson" ? (origin.name ?? origin.id) : undefined,
    folder: disk && { name: origin.name ?? "", id: origin.folder },
    focus: focusOf(workspace),
    toDisk: disk && changesBetween(files, disk),
    // A served folder's baseline comes from the server.
    toBaseline: baseline && !disk ? changesBetween(files, baseline) : undefined,
  };
}

/** Brings the history entry up to date. Call it before going to another. */
export function rememberPlace(): void {
  forgetPlace();
  const workspace = useWorkspace.getState();
  const { files, origin } = workspace;
  if (files.size === 0) return;
  const { hash, example } = currentPlace();
  const focus = focusOf(workspace);
  if (open) {
    const refused = drafts.refusedDraft(open.id);
    const spare = refused && encodeDraft(refused);
    recordPlace({ hash: origin.type === "lesson" ? hash : "", draft: open.id, spare, focus });
    void drafts.amendDraft(open.id, { focus });
  } else {
    const switches = workspace.disk ? undefined : switchesBetween(original, files);
    recordPlace({ hash, example, switches, focus });
  }
}

/** For when the history entry on screen is no longer the one that the open files belong to. */
export function forgetPlace(): void {
  clearTimeout(placeTimer);
  placeTimer = undefined;
}

function rememberPlaceSoon(): void {
  placeTimer ??= setTimeout(rememberPlace, PLACE_INTERVAL_MS);
}

function save(workspace: Workspace, savedAt = Math.max(Date.now(), (open?.savedAt ?? 0) + 1)): void {
  const before = open;
  const draft = draftOf(workspace, before?.id ?? newId(), savedAt);
  if (draft.toDisk?.size === 0) {
    open = undefined;
    if (before) void drafts.deleteDraft(before.id, before.savedAt);
  } else {
    open = { id: draft.id, savedAt, base: before?.base };
    drafts.saveDraft(draft, open.base);
  }
  if (open?.id !== before?.id) rememberPlace();
  else if (drafts.useDrafts.getState().refusal) rememberPlaceSoon();
}

function isWorthADraft({ files, disk, baseline }: Workspace, before: Workspace): boolean {
  const hasOwnBaseline = baseline !== before.baseline && baseline !== undefined && baseline !== original;
  return disk !== undefined || hasOwnBaseline || !onlySwitched(original, files);
}

function onChange(now: Workspace, before: Workspace): void {
  if (now.origin !== before.origin) {
    const { draft } = now.opening;
    open = draft && { ...draft, base: draft.savedAt };
    original = now.files;
    forgetPlace();
    // An import has no address to be opened from again.
    if (now.origin.type === "import") save(now);
    return;
  }
  const edited = now.files !== before.files || now.disk !== before.disk || now.baseline !== before.baseline;
  if (
    open
      ? edited || now.untrusted !== before.untrusted || now.imported !== before.imported
      : edited && isWorthADraft(now, before)
  )
    save(now);
  else if (edited && now.undoable) rememberPlace();
  else if (edited) rememberPlaceSoon();
  if (now.selection !== before.selection || now.file !== before.file || now.example !== before.example)
    rememberPlaceSoon();
}

/** A draft that another tab changed or deleted is still on screen here, so it is stored again. */
async function onElsewhere(id: string): Promise<void> {
  if (id !== open?.id) return;
  const stored = (await drafts.listDrafts()).find((draft) => draft.id === id);
  if (id !== open?.id) return;
  if (stored?.savedAt === open.savedAt) useWorkspace.setState({ title: stored.title });
  // The copy keeps its age, so that a new tab opens the draft that was typed in last.
  else if (stored?.writer !== drafts.THIS_PAGE) save(useWorkspace.getState(), open.savedAt);
}

function followDrafts(): void {
  drafts.useDrafts.subscribe(({ refusal, copied }, before) => {
    if (copied !== before.copied && open && copied?.from === open.id) {
      open = { id: copied.to, savedAt: open.savedAt };
      const text = "Another tab changed this draft, so this tab now has its own copy. Both are under Drafts.";
      notify({ topic: "tabs", tone: "accent", text });
      rememberPlace();
    }
    if (refusal === before.refusal) return;
    if (refusal) notify({ topic: "storage", tone: "warn", text: REFUSALS[refusal] });
    else dismiss("storage");
    if (open) rememberPlace();
  });
}

function beforeLeaving(): boolean {
  if (placeTimer !== undefined) rememberPlace();
  return drafts.secureDrafts();
}

export function startAutosave(): void {
  useWorkspace.subscribe(onChange);
  followDrafts();
  drafts.startDrafts(decodeDraft(placeInAddressBar().spare ?? ""), onElsewhere);
  addEventListener("pagehide", beforeLeaving);
  document.addEventListener("visibilitychange", beforeLeaving);
  addEventListener("beforeunload", (event) => beforeLeaving() || event.preventDefault());
}
