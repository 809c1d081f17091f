import { create } from "zustand";
import { type Json, objectAt, stringAt } from "../../kube/json.ts";
import type { Files } from "../../kube/source.ts";
import { newId } from "./autosave.ts";
import { applyChanges, changesBetween, followDisk } from "./changes.ts";
import type { Draft } from "./draft.ts";
import { dismiss, notify } from "./notice-store.ts";
import type { Place } from "./place.ts";
import { useWorkspace } from "./store.ts";

const ENDPOINT = "api/files";

interface Folder {
  /** What `fixpoint serve` last sent. Absent when no folder is served. */
  readonly served?: { readonly name: string; readonly files: Files };
  /** Files that changed on disk after they were edited in the page. */
  readonly conflicts: readonly string[];
}

export const useFolder = create<Folder>(() => ({ conflicts: [] }));

export function servesFolder(): boolean {
  return document.querySelector('meta[name="fixpoint-serve"][content="folder"]') !== null;
}

function complain(text: string): void {
  notify({ topic: "folder", tone: "bad", text });
}

function follow(): void {
  const { served, conflicts: earlier } = useFolder.getState();
  const { disk, files: mine } = useWorkspace.getState();
  if (!served || !disk) return;
  const { files, conflicts } = followDisk(mine, disk, served.files);
  const open = [...new Set([...earlier, ...conflicts])].filter((path) => files.get(path) !== served.files.get(path));
  useFolder.setState({ conflicts: open });
  useWorkspace.setState({ files, disk: served.files, ...(files !== mine && { undoable: undefined }) });
}

function receive(message: Json): void {
  const error = stringAt(message, "error");
  if (error !== undefined) {
    complain(`The folder cannot be read: ${error}`);
    return;
  }
  const entries = Object.entries(objectAt(message, "files") ?? {});
  const files = new Map(entries.flatMap(([path, text]) => (typeof text === "string" ? [[path, text]] : [])));
  dismiss("folder");
  useFolder.setState({ served: { name: stringAt(message, "name") ?? "Folder", files } });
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
}

/** Opens the served folder, with the edits of a draft of it if one is given. */
export function openFolder({ selection, file }: Place, draft?: Draft): void {
  const { served } = useFolder.getState();
  if (!served) return;
  useFolder.setState({ conflicts: [] });
  const disk = draft?.folder ? applyChanges(draft.files, draft.folder.toDisk) : served.files;
  const origin = { type: "folder", id: newId(), name: served.name } as const;
  const opening = { title: served.name, selection, file, draft: draft?.id, disk };
  useWorkspace.getState().open(draft?.files ?? served.files, origin, opening);
  if (draft) follow();
}

export function revertToDisk(paths: readonly string[]): void {
  const { disk, change } = useWorkspace.getState();
  if (disk) change(new Map(paths.map((path) => [path, disk.get(path)])), "Went back to what is on disk");
  useFolder.setState(({ conflicts }) => ({ conflicts: conflicts.filter((path) => !paths.includes(path)) }));
}

export async function saveToDisk(): Promise<void> {
  const { disk, files, origin } = useWorkspace.getState();
  if (!disk) return;
  const written = new Map([...changesBetween(disk, files)].filter(([, text]) => text !== undefined));
  try {
    const response = await fetch(ENDPOINT, {
      method: "PUT",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ files: Object.fromEntries(written) }),
    });
    if (!response.ok) {
      complain(`The files were not saved: ${(await response.text()).trim() || `status ${response.status}`}`);
      return;
    }
  } catch {
    complain("The files were not saved, because fixpoint serve does not answer. Your edits are still here.");
    return;
  }
  dismiss("folder");
  useFolder.setState({ conflicts: [] });
  useWorkspace.setState((now) => (now.origin === origin && now.disk ? { disk: applyChanges(now.disk, written) } : {}));
}
