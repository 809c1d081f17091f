import { type Files, InputError } from "../../kube/source.ts";
import { pinSettings } from "../../scenario/edits/settings.ts";
import { decodeLink, type Shared } from "../../scenario/sharing/link.ts";
import type { Opening } from "./store.ts";

type Linked = Opening & { readonly type: "link"; readonly title: string; readonly files: Files };

/** A link's version and world go into scenario.yaml, where the draft and the next link find them. */
function pinned({ files, world, crossplane, example }: Shared): Files {
  // A link that names its example carries that example's own settings, wherever they are.
  if (example !== undefined) return files;
  try {
    return pinSettings(files, { world, crossplane });
  } catch (error) {
    // A broken scenario.yaml may be the very thing that the link is about.
    if (error instanceof InputError) return files;
    throw error;
  }
}

export function destinationOfLink(shared: Shared): Linked {
  const { selection, example, line, baseline } = shared;
  return {
    type: "link",
    title: "Shared link",
    files: pinned(shared),
    selection: selection && JSON.stringify(selection),
    example,
    baseline: baseline && pinned({ ...shared, files: baseline }),
    file: line?.file,
    revealed: line,
    untrusted: true,
  };
}

export async function linkRoute(fragment: string): Promise<Linked> {
  return destinationOfLink(await decodeLink(fragment));
}
