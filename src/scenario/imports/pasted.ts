import { printYaml } from "../../kube/print-yaml.ts";
import { type Files, InputError, type SourceDocument } from "../../kube/source.ts";
import { cleanText } from "../../kube/text.ts";
import { readYaml } from "../../kube/yaml/read.ts";
import { claimKinds, compositeType } from "../claims.ts";
import { composedType } from "../compositions.ts";
import { filesNamed, ROLE_NAMES } from "../defaults.ts";
import { explainSyntax } from "../foreign-syntax.ts";
import { isComposed, isComposition, isFunction, isKubeObject, isXrd, objectsIn, titleOf } from "../objects.ts";
import { isDataFile, isSetAside } from "../paths.ts";
import type { Role } from "../scenario.ts";

const PASTED = "pasted.yaml";
const MODULE = 'module: "example.org/pasted@v0"\nlanguage: version: "v0.16.0"\n';
const HCL_BLOCK = /^(?:(?:resource|resources|requirement|composite|function) +"?[\w-]+"?|locals|group|context) *\{/m;

/** An object with its own text, comments and all; an item of a List is printed afresh. */
interface Written {
  readonly document: SourceDocument;
  readonly text: string;
}

function writtenIn(file: string, text: string): Written[] {
  return readYaml(file, text).flatMap((whole) =>
    objectsIn(file, whole.value, whole).map((document) => ({
      document,
      text: document.object === whole.value ? whole.parsed.text.replace(/\n?$/, "\n") : printYaml(document.object),
    })),
  );
}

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

function readable(files: Files): SourceDocument[] {
  return [...files].flatMap(([path, text]) => {
    try {
      const defines = isDataFile(path) && !isSetAside(path) && text.includes("apiextensions.crossplane.io");
      return defines ? writtenIn(path, text).map(({ document }) => document) : [];
    } catch {
      return [];
    }
  });
}

function withObjects(file: string, raw: string, added: readonly Written[]): string {
  const titles = new Set(added.map(({ document }) => titleOf(document)));
  const existing = writtenIn(file, raw);
  const kept = existing.filter(({ document }) => !titles.has(titleOf(document)));
  const before =
    kept.length === existing.length ? [cleanText(raw).replace(/\n?$/, "\n")] : kept.map(({ text }) => text);
  return [...(raw.trim() === "" ? [] : before), ...added.map(({ text }) => text)].join("---\n");
}

/**
 * The open scenario with imported files added, which replace those of the same path. Pasted objects each go into the
 * file of their role, in place of any object of the same name; a pasted XR replaces the XRs.
 */
export function addToScenario(current: Files, imported: Files): Files {
  const pasted = imported.get(PASTED);
  const files = new Map([...current, ...[...imported].filter(([path]) => path !== PASTED)]);
  if (pasted === undefined) return files;
  const written = writtenIn(PASTED, pasted).filter(({ document }) => isKubeObject(document));
  const known = [...readable(current), ...written.map(({ document }) => document)];
  const claims = claimKinds(known.filter(isXrd));
  const xrFile = filesNamed(files, ROLE_NAMES.xr)[0];
  const xrTypes = writtenIn(xrFile ?? "", files.get(xrFile ?? "") ?? "")
    .slice(0, 1)
    .map(({ document }) => compositeType(document, claims));
  const types = new Set([...known.filter(isComposition).map(composedType), ...xrTypes]);
  const tests: [Role, (document: SourceDocument) => boolean][] = [
    ["composition", isComposition],
    ["xrd", isXrd],
    ["functions", isFunction],
    ["observed", isComposed],
    ["xr", (document) => types.has(compositeType(document, claims))],
    ["required", () => true],
  ];
  for (const [role] of tests) {
    const added = written.filter(({ document }) => tests.find(([, test]) => test(document))?.[0] === role);
    const file = filesNamed(files, ROLE_NAMES[role])[0] ?? `${ROLE_NAMES[role]}.yaml`;
    if (added.length > 0) files.set(file, withObjects(file, role === "xr" ? "" : (files.get(file) ?? ""), added));
  }
  return files;
}
