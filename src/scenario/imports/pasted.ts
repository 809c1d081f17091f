import { InputError } from "../../kube/source.ts";
import { explainSyntax } from "../foreign-syntax.ts";
import { isKubeObject } from "../objects.ts";
import { writtenIn } from "./written.ts";

export const PASTED = "pasted.yaml";
const MODULE = 'module: "example.org/pasted@v0"\nlanguage: version: "v0.16.0"\n';
const HCL_BLOCK = /^(?:(?:resource|resources|requirement|composite|function) +"?[\w-]+"?|locals|group|context) *\{/m;

/** Names pasted text by what it is. YAML stays in one file, whose objects are then sorted by content. */
export function pastedFiles(text: string): [string, string][] {
  const code = /^\s*```\w*\n([\s\S]*\n)```\s*$/.exec(text)?.[1] ?? text;
  if (/^package +\w+\s*$/m.test(code))
    return [
      ["module/cue.mod/module.cue", MODULE],
      ["module/main.cue", code],
    ];
  if (HCL_BLOCK.test(code)) return [["main.hcl", code]];
  try {
    if (writtenIn(PASTED, code).some(({ document }) => isKubeObject(document))) return [[PASTED, code]];
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    if (/\bapiVersion"?:/.test(code)) throw explainSyntax(error, code);
  }
  throw new InputError(
    "this is not a share link, a txtar archive, an inspector's log, Kubernetes YAML or JSON, CUE or HCL",
  );
}
