import type { JsonObject } from "../kube/json.ts";
import type { RoleGiven } from "./scenario.ts";

/** What the page learns about a scenario that loaded. */
export interface ScenarioOutline {
  readonly roles: readonly RoleGiven[];
  /** The files that the run read, which are those that a link must carry. */
  readonly filesRead: readonly string[];
  /** The scenario's XRDs, or the one that its CUE module declares. */
  readonly xrds: readonly JsonObject[];
}
