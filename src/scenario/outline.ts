import type { JsonObject } from "../kube/json.ts";
import { filesRead } from "./files-read.ts";
import type { RoleGiven, Scenario } from "./scenario.ts";

/** What the page learns about a scenario that loaded. */
export interface ScenarioOutline {
  readonly roles: readonly RoleGiven[];
  /** The files that the run read, which are those that a link must carry. */
  readonly filesRead: readonly string[];
  /** The scenario's XRDs, or the one that its CUE module declares. */
  readonly xrds: readonly JsonObject[];
}

export function outlineOf(scenario: Scenario): ScenarioOutline {
  return { roles: scenario.roles, filesRead: filesRead(scenario), xrds: scenario.xrds.map(({ object }) => object) };
}
