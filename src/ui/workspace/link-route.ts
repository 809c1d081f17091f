import { type Files, InputError } from "../../kube/source.ts";
import { pinSettings } from "../../scenario/edits/settings.ts";
import { decodeLink, type Shared } from "../../scenario/sharing/link.ts";
import type { Destination } from "./routes.ts";

/** A link's version and world go into scenario.yaml, where the draft and the next link find them. */
function pinned({ files, world, crossplane }: Shared): Files {
  try {
    return pinSettings(files, { world, crossplane });
  } catch (error) {
    // A broken scenario.yaml may be the very thing that the link is about.
    if (error instanceof InputError) return files;
    throw error;
  }
}

export function destinationOfLink(shared: Shared): Destination & { title: string } {
  const { selection } = shared;
  return {
    type: "link",
    title: "Shared link",
    files: pinned(shared),
    selection: selection && JSON.stringify(selection),
  };
}

export async function linkRoute(fragment: string): Promise<Destination> {
  return destinationOfLink(await decodeLink(fragment));
}
