import { embeddedFunction } from "../scenario/project.ts";
import type { Scenario } from "../scenario/scenario.ts";

/** A scenario that does not list its Functions has them all installed, and a project's embedded functions always are. */
export function needsNoListing({ listsAllFunctions, files }: Scenario, name: string): boolean {
  return !listsAllFunctions || embeddedFunction(name, files) !== undefined;
}
