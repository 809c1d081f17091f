import { defaultExample, examples } from "virtual:examples";
import type { Files } from "../../kube/source.ts";
import { explainFailure } from "../session/edit-files.ts";
import { forgetPlace, rememberPlace } from "./autosave.ts";
import { BLANK } from "./blank.ts";
import { type Draft, decodeDraft, newId } from "./draft.ts";
import { listDrafts, readDraft } from "./drafts.ts";
import { openFolder, servesFolder } from "./folder.ts";
import { dismiss, notify } from "./notice-store.ts";
import { openDraft } from "./open-draft.ts";
import { currentPlace, type Place, placeInAddressBar, recordPlace } from "./place.ts";
import { type Opening, type Origin, useWorkspace } from "./store.ts";
import { changesOfSwitches } from "./switches.ts";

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

async function draftAt(place: Place): Promise<Draft | undefined> {
  const isFrontDoor = place.hash === "" && place.example === undefined && !servesFolder();
  const id = place.draft ?? (isFrontDoor ? (await listDrafts())[0]?.id : undefined);
  if (id === undefined) return undefined;
  return (await readDraft(id)) ?? decodeDraft(place.spare ?? "")?.draft;
}

function openDestination({ files, type, name, ...opening }: Destination, { hash, focus, switches }: Place): void {
  recordPlace({ hash, example: type === "example" ? name : undefined, switches, focus });
  const { open, change } = useWorkspace.getState();
  open(files, { type, id: newId(), name }, { ...opening, ...focus, ...(focus && { revealed: undefined }) });
  if (switches !== undefined) change(changesOfSwitches(switches));
}

/** Counts visits, so that a slow one gives way to a later one. */
let visits = 0;

export async function visit(place: Place): Promise<void> {
  const number = ++visits;
  try {
    const draft = await draftAt(place);
    const destination = draft || (place.hash === "" && servesFolder()) ? undefined : await destinationOf(place);
    if (number !== visits) return;
    if (destination) openDestination(destination, place);
    else if (draft) {
      recordPlace({ ...place, hash: draft.lesson === undefined ? "" : `#lesson/${draft.lesson}`, draft: draft.id });
      openDraft(draft, place.focus);
    } else {
      recordPlace({ hash: "", focus: place.focus });
      openFolder(place.focus);
    }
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
  dismiss("address", "import", "tabs", "save");
  visits++;
}

/** Opens a place as a new history entry, so that Back returns to the files that were open. */
export async function navigate(place: Place): Promise<void> {
  rememberPlace();
  leave();
  history.pushState(null, "", location.pathname + location.search + place.hash);
  await visit(place);
}

/** Opens the served folder or the first example in place of a draft that is about to be deleted. */
export function leaveDraft(): Promise<void> {
  leave();
  return visit({ hash: "", example: defaultExample.id });
}

export function openImported(files: Files, opening: Opening): void {
  rememberPlace();
  leave();
  recordPlace({ hash: "" }, "pushState");
  useWorkspace.getState().open(files, { type: "import", id: newId() }, opening);
}

export function followHistory(): void {
  // This also fires when a new fragment is typed or clicked.
  addEventListener("popstate", () => {
    forgetPlace();
    leave();
    void visit(placeInAddressBar());
  });
}
