import { identityOf } from "../../kube/identity.ts";
import { InputError, type SourceDocument } from "../../kube/source.ts";
import { chartOf } from "../charts.ts";
import { ROLE_NAMES } from "../defaults.ts";
import type { Folder } from "../folder.ts";
import { refuseOddIndent, refuseUnrendered } from "../foreign-syntax.ts";
import { isComposition, isFunction, isKubeObject, isRuntimeConfig, isXrd, nameOf } from "../objects.ts";
import type { Role } from "../scenario.ts";

/** The documents that `use` or a file's name gives a role. */
export interface Named {
  readonly documents: readonly SourceDocument[];
  readonly paths: readonly string[];
  readonly why: string;
}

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

/** What these files hold for a role. Throws an InputError if they hold something else. */
export function readRole(folder: Folder, role: Role, paths: readonly string[]): readonly SourceDocument[] {
  const objects = paths.flatMap((path) => objectsOf(folder, path));
  const fit = FITS[role];
  const [first] = objects;
  if (!fit || !first) return objects;
  const taken = objects.filter(fit.test);
  if (taken.length === 0) throw wrongKind(fit.noun, first);
  for (const document of taken) refuseUnrendered(document);
  return taken;
}

/** The files of a folder that have a role's name. A chart's templates are not yet what their names say. */
export function filesFor({ listing, files }: Folder, place: string, role: Role): string[] {
  return listing.dataFiles(place, ROLE_NAMES[role]).filter((path) => chartOf(path, files) === undefined);
}

/** The first two rules: `use` in scenario.yaml, then the role's usual name in the first of these folders that has it. */
export function namedRole(
  folder: Folder,
  role: Role,
  use: ReadonlyMap<Role, readonly string[]>,
  places: readonly string[],
): Named | undefined {
  const given = use.get(role);
  if (given) {
    const why = `scenario.yaml names this file under use.${role}.`;
    return { documents: readRole(folder, role, given), paths: given, why };
  }
  const isUsed = (path: string): boolean => [...use.values()].some((paths) => paths.includes(path));
  for (const place of places) {
    const paths = filesFor(folder, place, role).filter((path) => !isUsed(path));
    const documents = readRole(folder, role, paths);
    if (documents.length > 0) return { documents, paths, why: `The file is named ${paths.join(" or ")}.` };
  }
  return undefined;
}
