import { importFiles, importText } from "../../scenario/imports/import.ts";
import { checkSize } from "../../scenario/size.ts";
import { showTab } from "../editor/tabs.ts";
import { listed } from "../wording.ts";
import { applyChanges } from "../workspace/changes.ts";
import { destinationOfLink } from "../workspace/link-route.ts";
import { notify } from "../workspace/notice-store.ts";
import { openImported } from "../workspace/routes.ts";
import { useWorkspace } from "../workspace/store.ts";
import { readFiles } from "./read-files.ts";

/** Pasted text, or what was picked or dropped. */
export type Offer = string | readonly (File | FileSystemEntry)[];

const SHOWN_NOTES = 5;

function titleOf(offer: Offer): string {
  if (typeof offer === "string") return "Pasted text";
  const tops = offer.map(
    (source) => (source instanceof File && source.webkitRelativePath.split("/")[0]) || source.name,
  );
  return listed([...new Set(tops)], 2);
}

/** Opens the offer as a new draft, or adds its files to those that are open. Throws when it cannot be read. */
export async function importOffer(offer: Offer, how: "open" | "add"): Promise<void> {
  const { files, notes, link } = await (typeof offer === "string"
    ? importText(offer)
    : importFiles(await readFiles(offer)));
  if (how === "add") {
    const workspace = useWorkspace.getState();
    checkSize(applyChanges(workspace.files, files));
    const paths = [...files.keys()];
    const replaced = paths.filter((path) => workspace.files.has(path));
    workspace.change(
      files,
      replaced.length > 0 ? `Imported, replacing ${listed(replaced)}` : `Imported ${listed(paths)}`,
    );
    if (paths[0] !== undefined) showTab({ file: paths[0] });
  } else if (link) {
    const { files: pinned, title, selection } = destinationOfLink(link);
    openImported(pinned, title, selection);
  } else openImported(files, titleOf(offer));
  const more = notes.length > SHOWN_NOTES ? [`And ${notes.length - SHOWN_NOTES} more.`] : [];
  if (notes.length > 0)
    notify({ topic: "import", tone: "accent", text: [...notes.slice(0, SHOWN_NOTES), ...more].join("\n") });
}
