import { defaultExample, examples } from "virtual:examples";
import type { Files } from "../../kube/source.ts";
import { explainFailure } from "../session/edit-files.ts";
import { newId, saveFilesOnly, saveNow } from "./autosave.ts";
import { BLANK } from "./blank.ts";
import { type Draft, decodeDraft } from "./draft.ts";
import { openFolder, servesFolder, useFolder } from "./folder.ts";
import { dismiss, notify } from "./notice-store.ts";
import { currentPlace, type Place, placeInAddressBar, recordPlace } from "./place.ts";
import { listDrafts, readShelf } from "./shelf.ts";
import { type Opening, type Origin, useWorkspace } from "./store.ts";

/** What an address stands for. */
export interface Destination extends Opening {
  readonly files: Files;
  readonly type: Origin["type"];
  readonly name?: string;
}

/** Throws an error whose message the user can read, when there is nothing of that name. */
type Route = (name: string) => Promise<Destination>;

async function exampleRoute(name: string): Promise<Destination> {
  const example = examples.find(({ id }) => id === name);
  if (!example) throw new Error(`There is no example named "${name}".`);
  const { files } = name === defaultExample.id ? defaultExample : await example.load();
  return { type: "example", name, title: example.title, files: new Map(Object.entries(files)) };
}

/** By the first segment of the fragment. Any other fragment is taken for a share link. */
const ROUTES = new Map<string, Route>([
  ["example", exampleRoute],
  ["new", async () => ({ type: "draft", title: "New scenario", files: BLANK })],
]);

/** Serves `#prefix/<name>`. Call it before `startWorkspace`. */
export function onRoute(prefix: string, route: Route): void {
  ROUTES.set(prefix, route);
}

async function destinationOf({ hash, example }: Place): Promise<Destination> {
  if (hash === "") return exampleRoute(examples.find(({ id }) => id === example)?.id ?? defaultExample.id);
  const [prefix = "", ...name] = hash.slice(1).split("/");
  const route = ROUTES.get(prefix);
  if (route) return route(name.join("/"));
  const { linkRoute } = await import("./link-route.ts");
  return linkRoute(hash);
}

function draftAt(place: Place): Draft | undefined {
  if (place.draft !== undefined) return decodeDraft(place.spare ?? readShelf(place.draft) ?? "");
  return place.hash === "" && place.example === undefined && !servesFolder() ? listDrafts()[0] : undefined;
}

function openDraft(draft: Draft, place: Place): void {
  const { id, title, lesson, files, folder } = draft;
  const hash = lesson === undefined ? "" : `#lesson/${lesson}`;
  recordPlace({ ...place, hash, draft: id });
  if (folder && folder.name === useFolder.getState().served?.name) openFolder(place, draft);
  else {
    const origin: Origin = { type: lesson === undefined ? "draft" : "lesson", id: newId(), name: lesson };
    useWorkspace.getState().open(files, origin, { title, draft: id, selection: place.selection, file: place.file });
  }
}

/** Counts visits, so that a slow one gives way to a later one. */
let visits = 0;

export async function visit(place: Place): Promise<void> {
  const number = ++visits;
  const draft = draftAt(place);
  if (draft) return openDraft(draft, place);
  if (place.hash === "" && servesFolder()) {
    recordPlace({ hash: "", selection: place.selection, file: place.file });
    return openFolder(place);
  }
  try {
    const { files, type, name, title, selection, file } = await destinationOf(place);
    if (number !== visits) return;
    saveFilesOnly();
    const view = { selection: place.selection ?? selection, file: place.file ?? file };
    recordPlace({ hash: place.hash, example: type === "example" ? name : undefined, ...view });
    useWorkspace.getState().open(files, { type, id: newId(), name }, { title, ...view });
  } catch (error) {
    if (number === visits) await stayPut(error);
  }
}

async function stayPut(error: unknown): Promise<void> {
  notify({ topic: "address", tone: "bad", text: `${explainFailure(error)} Your drafts are untouched.` });
  if (useWorkspace.getState().files.size === 0) await visit({ hash: "" });
  else recordPlace(currentPlace());
}

function leave(): void {
  dismiss("address", "import", "tabs");
  visits++;
}

/** Opens a place as a new history entry, so that Back returns to the files that were open. */
export async function navigate(place: Place): Promise<void> {
  saveNow();
  leave();
  history.pushState(null, "", location.pathname + location.search + place.hash);
  await visit(place);
}

export function openImported(files: Files, opening: Opening): void {
  saveNow();
  leave();
  recordPlace({ hash: "" }, "pushState");
  useWorkspace.getState().open(files, { type: "import", id: newId() }, opening);
}

export function followHistory(): void {
  // This also fires when a new fragment is typed or clicked.
  addEventListener("popstate", () => {
    saveFilesOnly();
    leave();
    void visit(placeInAddressBar());
  });
}
