import { CODE_LANGUAGES } from "../../functions/registry.ts";
import { InputError } from "../../kube/source.ts";
import { explainSyntax } from "../foreign-syntax.ts";
import { isKubeObject } from "../objects.ts";
import { writtenIn } from "./written.ts";

export const PASTED = "pasted.yaml";

/** Names pasted text by what it is. YAML stays in one file, whose objects are then sorted by content. */
export function pastedFiles(text: string): [string, string][] {
  const code = /^\s*```\w*\n([\s\S]*\n)```\s*$/.exec(text)?.[1] ?? text;
  for (const language of CODE_LANGUAGES) {
    const files = language.pasted?.(code);
    if (files) return files;
  }
  try {
    if (writtenIn(PASTED, code).some(({ document }) => isKubeObject(document))) return [[PASTED, code]];
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    if (/\bapiVersion"?:/.test(code)) throw explainSyntax(error, code);
  }
  const languages = CODE_LANGUAGES.filter(({ pasted }) => pasted).map(({ name }) => name);
  throw new InputError(
    `this is not a share link, a txtar archive, an inspector's log, Kubernetes YAML or JSON, ${languages.join(" or ")}`,
  );
}
