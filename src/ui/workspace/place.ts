import { stringAt } from "../../kube/json.ts";
import { focusIn } from "./draft.ts";
import type { Focus } from "./store.ts";

/**
 * What a history entry remembers beside its address. A draft is named here and not in the address,
 * because the address would mean nothing to anyone it was sent to.
 */
export interface Place {
  readonly hash: string;
  readonly draft?: string;
  /** The draft itself, when storage refused it. A history entry outlives a reload too. */
  readonly spare?: string;
  /** The gallery's example that an address without a fragment showed. */
  readonly example?: string;
  /** The settings, when only their switches were changed and so there is no draft. */
  readonly switches?: string;
  readonly focus?: Focus;
}

let current: Place = { hash: "" };

export function currentPlace(): Place {
  return current;
}

export function placeInAddressBar(): Place {
  const remembered = (key: keyof Place) => stringAt(history.state, key);
  return {
    hash: location.hash,
    draft: remembered("draft"),
    spare: remembered("spare"),
    example: remembered("example"),
    switches: remembered("switches"),
    focus: history.state?.focus ? focusIn(history.state) : undefined,
  };
}

export function recordPlace(place: Place, how: "pushState" | "replaceState" = "replaceState"): void {
  current = place;
  // Writing an entry forces a layout and wakes the browser's own process, which would hold up a keystroke.
  if (how === "replaceState" && location.hash === place.hash && JSON.stringify(history.state) === JSON.stringify(place))
    return;
  try {
    history[how](place, "", location.pathname + location.search + place.hash);
  } catch {
    // Browsers cap the size and the rate of history entries. The next save tries again.
  }
}
