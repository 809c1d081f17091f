import type { Path } from "../../kube/json.ts";
import type { Languages } from "../../languages/evaluator.ts";
import { Fault } from "../sdk/fault.ts";
import type { Groups } from "./matching.ts";

interface Printed {
  readonly text: string;
  readonly stage?: "parse" | "execute";
  readonly error?: string;
}

/** A message is a template only once a group was captured. Until then its braces are printed as they are. */
export async function printMessage(text: string, groups: Groups, path: Path, languages: Languages): Promise<string> {
  if (groups.size === 0 || !text.includes("{{")) return text;
  const evaluator = await languages.load("template");
  const printed = evaluator.call<Printed>("plain", { text, values: Object.fromEntries(groups) });
  if (printed.stage) throw new Fault(`cannot ${printed.stage} template: ${printed.error}`, path);
  return printed.text;
}
