import { identityOf } from "../kube/identity.ts";
import type { Scenario } from "../scenario/scenario.ts";
import { embeddedTemplates } from "../scenario/templates.ts";

/** A scenario that lists no Functions has them all, and a project's embedded functions need no listing. */
export function isInstalled({ functions, files }: Scenario, name: string): boolean {
  const listed = functions.filter(({ object }) => object.kind === "Function");
  if (listed.length === 0 || listed.some(({ object }) => identityOf(object).name === name)) return true;
  return embeddedTemplates(name, files) !== undefined;
}
