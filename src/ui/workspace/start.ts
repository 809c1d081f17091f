import { startAutosave } from "./autosave.ts";
import { servesFolder, watchFolder } from "./folder.ts";
import { placeInAddressBar } from "./place.ts";
import { followHistory, visit } from "./routes.ts";
import { useWorkspace } from "./store.ts";

/** Opens what the address names, and from then on keeps the draft and follows Back and Forward. */
export async function startWorkspace(): Promise<void> {
  startAutosave();
  followHistory();
  if (servesFolder()) {
    watchFolder(() => {
      if (useWorkspace.getState().files.size === 0) void visit(placeInAddressBar());
    });
    // A draft opens even while the folder cannot be read.
    if (location.hash === "" && placeInAddressBar().draft === undefined) return;
  }
  await visit(placeInAddressBar());
}
