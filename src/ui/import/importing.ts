import { findExamples } from "../../scenario/examples.ts";
import { addToScenario, composesOpenXr } from "../../scenario/imports/adding.ts";
import { type Imported, importFiles, importText } from "../../scenario/imports/import.ts";
import { inspectorLogOf } from "../../scenario/imports/inspector-log.ts";
import { PASTED } from "../../scenario/imports/pasted.ts";
import { findModules } from "../../scenario/modules.ts";
import { checkSize } from "../../scenario/size.ts";
import { showTab } from "../editor/tabs.ts";
import { useExamples } from "../session/examples.ts";
import { listed } from "../wording.ts";
import { changesBetween } from "../workspace/changes.ts";
import { actionOf } from "../workspace/history.ts";
import { destinationOfLink } from "../workspace/link-route.ts";
import { notify } from "../workspace/notice-store.ts";
import { openImported } from "../workspace/routes.ts";
import { useWorkspace } from "../workspace/store.ts";
import { readFiles } from "./read-files.ts";

/** Pasted text, or what was picked or dropped. */
export type Offer = string | readonly (File | FileSystemEntry)[];

const SHOWN_NOTES = 5;
/** More files than this are a folder of their own, even if nothing in it runs. */
const MOST_LOOSE_FILES = 5;

function titleOf(offer: Offer): string {
  if (typeof offer === "string") return "Pasted text";
  const tops = offer.map(
    (source) => (source instanceof File && source.webkitRelativePath.split("/")[0]) || source.name,
  );
  return listed([...new Set(tops)], 2);
}

function report(notes: readonly string[]): void {
  const more = notes.length > SHOWN_NOTES ? [`And ${notes.length - SHOWN_NOTES} more.`] : [];
  const text = [...notes.slice(0, SHOWN_NOTES), ...more].join("\n");
  if (text !== "") notify({ topic: "import", tone: "accent", text });
}

/** The open files with the imported ones in them, and what is then known of the whole. */
function merged({ files: added, packed }: Imported) {
  const current = useWorkspace.getState();
  const open = useExamples.getState().open?.id;
  const files = addToScenario(current.files, added, open);
  checkSize(files);
  const changes = changesBetween(current.files, files);
  const brought = findExamples(files).filter(({ xr }) => changes.has(xr));
  return {
    files,
    changes,
    label: `Imported into ${listed([...changes.keys()])}`,
    example: (brought.find(({ id }) => id === open) ?? brought[0])?.id ?? current.example,
    file: [...changes.keys()][0],
    imported: new Set([
      ...current.imported,
      ...[...changes.keys()].filter((path) => added.has(path) && path !== PASTED),
    ]),
    untrusted: current.untrusted || packed === true,
  };
}

function addInPlace(offered: Imported): void {
  const { changes, label, file, untrusted, imported, example } = merged(offered);
  // The change starts a run, which must already know whose code it has.
  useWorkspace.setState({ untrusted });
  useWorkspace.getState().change(changes, label);
  useWorkspace.setState({ imported, example });
  if (file !== undefined) showTab({ file });
}

function addToCopy(offered: Imported, name: string): void {
  const { files: before, title = "Untitled", history, baseline } = useWorkspace.getState();
  const { files, changes, label, ...opening } = merged(offered);
  openImported(files, {
    ...opening,
    baseline,
    title: title.endsWith(name) ? title : `${title}, with ${name}`,
    history: { undo: [...history.undo, actionOf(before, changes, label)], redo: [] },
  });
}

function belongsToOpenFiles({ files, partial, packed }: Imported): boolean {
  const current = useWorkspace.getState().files;
  if (files.size > MOST_LOOSE_FILES || inspectorLogOf(current) !== undefined) return false;
  if (packed) return partial === true && findModules(current).length > 0;
  return partial ?? composesOpenXr(current, files, useExamples.getState().open?.id);
}

/** Opens the offer as a new draft, or adds its files to those that are open. Throws when it cannot be read. */
export async function importOffer(offer: Offer, how: "open" | "add"): Promise<void> {
  const offered = await (typeof offer === "string" ? importText(offer) : importFiles(await readFiles(offer)));
  const { files, link, packed } = offered;
  const notes = [...offered.notes];
  if (how === "add") addInPlace(offered);
  else if (link) {
    const { files: pinned, ...opening } = destinationOfLink(link);
    openImported(pinned, { ...opening, imported: new Set() });
  } else if (belongsToOpenFiles(offered)) {
    addToCopy(offered, titleOf(offer));
    notes.unshift("That cannot run by itself, so it was added to a copy of the files that were open.");
  } else openImported(files, { title: titleOf(offer), untrusted: packed === true });
  report(notes);
}
