import type { Files } from "../../kube/source.ts";
import { importFiles, importText } from "../../scenario/imports/import.ts";
import { inspectorLogOf } from "../../scenario/imports/inspector-log.ts";
import { addToScenario } from "../../scenario/imports/pasted.ts";
import { checkSize } from "../../scenario/size.ts";
import { showTab } from "../editor/tabs.ts";
import { listed } from "../wording.ts";
import { type Changes, changesBetween } from "../workspace/changes.ts";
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

function merged(imported: Files): { files: Files; changes: Changes; paths: string[] } {
  const current = useWorkspace.getState().files;
  const files = addToScenario(current, imported);
  checkSize(files);
  const changes = changesBetween(current, files);
  return { files, changes, paths: [...changes.keys()] };
}

/** Opens the offer as a new draft, or adds its files to those that are open. Throws when it cannot be read. */
export async function importOffer(offer: Offer, how: "open" | "add"): Promise<void> {
  const { files, notes, link, partial } = await (typeof offer === "string"
    ? importText(offer)
    : importFiles(await readFiles(offer)));
  const workspace = useWorkspace.getState();
  if (how === "add") {
    const { changes, paths } = merged(files);
    workspace.change(changes, `Imported into ${listed(paths)}`);
    if (paths[0] !== undefined) showTab({ file: paths[0] });
  } else if (link) {
    const { files: pinned, title, selection } = destinationOfLink(link);
    openImported(pinned, { title, selection });
  } else if (partial && files.size <= MOST_LOOSE_FILES && inspectorLogOf(workspace.files) === undefined) {
    const { files: both, paths } = merged(files);
    openImported(both, { title: `${workspace.opening.title ?? "Untitled"}, with ${titleOf(offer)}`, file: paths[0] });
    return report([
      "That has no Composition or code of its own, so it was added to a copy of the files that were open.",
      ...notes,
    ]);
  } else openImported(files, { title: titleOf(offer) });
  report(notes);
}
