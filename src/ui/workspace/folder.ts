import { create } from "zustand";
import type { SaveRequest } from "../../cli/serve/save.ts";
import { type Json, objectAt, stringAt } from "../../kube/json.ts";
import type { Files } from "../../kube/source.ts";
import { isHelmOutput } from "../../scenario/charts.ts";
import { applyChanges, changesBetween } from "./changes.ts";
import { followDisk } from "./disk-merge.ts";
import { type DraftHeading, newId } from "./draft.ts";
import { mergeText } from "./merge.ts";
import { dismiss, notify } from "./notice-store.ts";
import { type Focus, useWorkspace, type Workspace } from "./store.ts";

const ENDPOINT = "api/files";

export interface Served {
  readonly id: string;
  readonly name: string;
  readonly files: Files;
}

/** What `fixpoint serve` last sent. Absent when no folder is served. */
export const useFolder = create<{ readonly served?: Served }>(() => ({}));

export function servesFolder(): boolean {
  return document.querySelector('meta[name="fixpoint-serve"][content="folder"]') !== null;
}

export function isSameFolder(folder: DraftHeading["folder"], served: Served | undefined): boolean {
  if (!folder || !served) return false;
  return folder.id === undefined ? folder.name === served.name : folder.id === served.id;
}

/** The served folder, if that is the one that the open files are of. */
export function followedFolder({ origin, disk }: Pick<Workspace, "origin" | "disk">): Served | undefined {
  const { served } = useFolder.getState();
  return disk && isSameFolder({ name: origin.name ?? "", id: origin.folder }, served) ? served : undefined;
}

/** The files whose edits here overlap with changes on disk. */
export function conflictsOf(workspace: Pick<Workspace, "origin" | "disk">): string[] {
  const served = followedFolder(workspace);
  return served && workspace.disk ? [...changesBetween(workspace.disk, served.files).keys()] : [];
}

function complain(text: string): void {
  notify({ topic: "folder", tone: "bad", text });
}

function follow(): void {
  const workspace = useWorkspace.getState();
  const served = followedFolder(workspace);
  if (!served || !workspace.disk) return;
  const { files, base } = followDisk(workspace.files, workspace.disk, served.files);
  if (base === workspace.disk) return;
  const added = [...files.keys()].filter((path) => !workspace.files.has(path));
  const imported = added.length > 0 ? new Set([...workspace.imported, ...added]) : workspace.imported;
  useWorkspace.setState({ files, disk: base, imported, ...(files !== workspace.files && { undoable: undefined }) });
}

function receive(message: Json): void {
  const error = stringAt(message, "error");
  if (error !== undefined) {
    complain(`The folder cannot be read: ${error}`);
    return;
  }
  const entries = Object.entries(objectAt(message, "files") ?? {});
  const files = new Map(entries.flatMap(([path, text]) => (typeof text === "string" ? [[path, text]] : [])));
  const [id = "", name = "Folder"] = [stringAt(message, "id"), stringAt(message, "name")];
  dismiss("folder");
  useFolder.setState({ served: { id, name, files } });
  follow();
}

/** Calls back once, when the folder's files first arrive. */
export function watchFolder(onFirstFiles: () => void): void {
  const source = new EventSource(ENDPOINT);
  source.onmessage = ({ data }) => {
    const waiting = !useFolder.getState().served;
    receive(JSON.parse(data));
    if (waiting && useFolder.getState().served) onFirstFiles();
  };
  source.onerror = () =>
    complain("The connection to fixpoint serve is lost. Changes on disk will show again once it is running.");
  // A draft is brought up to date when it opens, and an edit can end a conflict. Other listeners hear of the change first.
  useWorkspace.subscribe(({ files }, before) => files !== before.files && queueMicrotask(follow));
}

/** Opens the served folder as it is on disk. */
export function openFolder(focus?: Focus): void {
  const { served } = useFolder.getState();
  if (!served) return;
  const origin = { type: "folder", id: newId(), name: served.name, folder: served.id } as const;
  useWorkspace.getState().open(served.files, origin, { ...focus, title: served.name, disk: served.files });
}

export function discardEdits(): void {
  const workspace = useWorkspace.getState();
  const disk = followedFolder(workspace)?.files ?? workspace.disk;
  if (disk) workspace.change(changesBetween(workspace.files, disk), "Went back to what is on disk");
}

/** Merges a file's two texts, with one side's lines where they overlap. */
export function resolveConflict(path: string, side: "page" | "disk"): void {
  const workspace = useWorkspace.getState();
  const { files, disk, change } = workspace;
  const served = followedFolder(workspace);
  if (!served || !disk) return;
  const [own, theirs] = [files.get(path), served.files.get(path)];
  const [preferred, other] = side === "page" ? [own, theirs] : [theirs, own];
  const text =
    preferred === undefined || other === undefined ? preferred : mergeText(disk.get(path) ?? "", preferred, other).text;
  change(new Map([[path, text]]), `Kept the ${side}'s lines of ${path}`);
  useWorkspace.setState({ disk: applyChanges(disk, new Map([[path, theirs]])) });
}

export async function saveToDisk(): Promise<void> {
  const workspace = useWorkspace.getState();
  const { disk, files, origin } = workspace;
  if (!disk) return;
  const request: SaveRequest = {
    folder: followedFolder(workspace)?.id ?? origin.folder ?? "",
    files: [...changesBetween(disk, files)].flatMap(([path, text]) =>
      text === undefined || isHelmOutput(path) ? [] : [{ path, text, base: disk.get(path) ?? null }],
    ),
  };
  try {
    const headers = { "Content-Type": "application/json" };
    const response = await fetch(ENDPOINT, { method: "PUT", headers, body: JSON.stringify(request) });
    if (!response.ok) {
      const cause = (await response.text()).trim() || `status ${response.status}`;
      notify({ topic: "save", tone: "bad", text: `Nothing was saved: ${cause}. Your edits are still here.` });
      return;
    }
  } catch {
    const text = "Nothing was saved, because fixpoint serve does not answer. Your edits are still here.";
    notify({ topic: "save", tone: "bad", text });
    return;
  }
  dismiss("save");
  recordSave(request, workspace);
}

/** The server's own word of the change may come later, or never while another file cannot be read. */
function recordSave({ files }: SaveRequest, before: Workspace): void {
  const now = useWorkspace.getState();
  const served = followedFolder(now);
  if (now.origin !== before.origin || !now.disk) return;
  const unheard = files.filter(({ path, base }) => (now.disk?.get(path) ?? null) === base);
  const written = new Map(unheard.map(({ path, text }) => [path, text]));
  if (served) useFolder.setState({ served: { ...served, files: applyChanges(served.files, written) } });
  useWorkspace.setState({ disk: applyChanges(now.disk, written) });
}
