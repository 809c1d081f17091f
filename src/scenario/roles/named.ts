import { identityOf } from "../../kube/identity.ts";
import { InputError, type SourceDocument } from "../../kube/source.ts";
import { filesNamed, ROLE_NAMES, ROLES } from "../defaults.ts";
import type { Folder } from "../folder.ts";
import { refuseOddIndent, refuseUnrendered } from "../foreign-syntax.ts";
import { isComposition, isFunction, isKubeObject, isRuntimeConfig, isXrd, nameOf } from "../objects.ts";
import type { Role } from "../scenario.ts";
import type { Ledger } from "./ledger.ts";

/** The roles that `use` or a file's name filled. */
export type Named = ReadonlyMap<Role, readonly SourceDocument[]>;

type Test = (document: SourceDocument) => boolean;

/** These roles take only what fits them, so that one file can hold several. The rest is sorted by content. */
const FITS: Partial<Record<Role, { noun: string; test: Test }>> = {
  xr: { noun: "a composite resource", test: (each) => !isComposition(each) && !isXrd(each) && !isFunction(each) },
  composition: { noun: "a composition", test: isComposition },
  functions: { noun: "a function", test: (each) => isFunction(each) || isRuntimeConfig(each) },
  xrd: { noun: "an XRD", test: isXrd },
};

export function wrongKind(noun: string, document: SourceDocument): InputError {
  const { kind, name } = identityOf(document.object);
  return new InputError(`not ${noun}: ${kind}/${name}`, document.locate(["kind"]));
}

export function requireType(document: SourceDocument): void {
  refuseOddIndent(document);
  if (isKubeObject(document)) return;
  const missing = identityOf(document.object).apiVersion ? "kind" : "apiVersion";
  throw new InputError(
    `this object has no ${missing}; every object needs an apiVersion and a kind`,
    document.locate([missing]),
  );
}

/** An API server stores nothing without a name, whereas `crossplane render` does not look. */
export function requireName(document: SourceDocument): void {
  if (nameOf(document) !== "") return;
  throw new InputError(
    `this ${identityOf(document.object).kind} needs a metadata.name, as a string, to be in a cluster`,
    document.locate(["metadata", "name"]),
  );
}

function objectsOf(folder: Folder, path: string): readonly SourceDocument[] {
  const { objects, documents, error } = folder.read(path);
  if (error) throw error;
  const stray = objects.length > 0 && documents.find(({ value }) => typeof value !== "object");
  if (stray) throw new InputError("this document is not an object with an apiVersion and a kind", stray.locate([]));
  for (const object of objects) requireType(object);
  return objects;
}

function fitting(role: Role, objects: readonly SourceDocument[]): readonly SourceDocument[] {
  const fit = FITS[role];
  const [first] = objects;
  if (!fit || !first) return objects;
  const taken = objects.filter(fit.test);
  if (taken.length === 0) throw wrongKind(fit.noun, first);
  for (const document of taken) refuseUnrendered(document);
  return taken;
}

/** The first two rules: `use` in scenario.yaml, then the usual names at the top of the folder. */
export function namedRoles(folder: Folder, use: ReadonlyMap<Role, readonly string[]>, ledger: Ledger): Named {
  const named = new Map<Role, readonly SourceDocument[]>();
  for (const [role, paths] of use) {
    const why = `scenario.yaml names this file under use.${role}.`;
    const documents = fitting(
      role,
      paths.flatMap((path) => objectsOf(folder, path)),
    );
    for (const file of paths.filter((path) => folder.read(path).objects.length === 0)) {
      ledger.giveFile({ range: { file, line: 1 }, role, why, named: true });
    }
    named.set(role, documents);
    ledger.give(documents, role, why, true);
  }
  const used = new Set([...use.values()].flat());
  for (const role of ROLES.filter((each) => !use.has(each))) {
    const paths = filesNamed(folder.files, ROLE_NAMES[role]).filter((path) => !used.has(path));
    const documents = ledger.choose(
      role,
      `the ${ROLE_NAMES[role]} file`,
      fitting(
        role,
        paths.flatMap((path) => objectsOf(folder, path)),
      ),
    );
    if (documents.length > 0) named.set(role, documents);
    ledger.give(documents, role, `The file is named ${documents[0]?.file}.`, true);
  }
  return named;
}
