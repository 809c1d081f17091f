import type { Scenario } from "../scenario/scenario.ts";
import { embeddedTemplates } from "../scenario/templates.ts";

/** A scenario that lists no Functions has them all installed, and a project's embedded functions always are. */
export function needsNoListing({ functions, files }: Scenario, name: string): boolean {
  return functions.every(({ object }) => object.kind !== "Function") || embeddedTemplates(name, files) !== undefined;
}
