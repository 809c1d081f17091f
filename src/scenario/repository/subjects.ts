import { groupOf, identityOf } from "../../kube/identity.ts";
import { jsonEqual, stringAt } from "../../kube/json.ts";
import { InputError, type SourceDocument } from "../../kube/source.ts";
import { chartOf } from "../charts.ts";
import { hasLoneCode } from "../implied-composition.ts";
import { isComposed, isOperation, nameOf, typeOf } from "../objects.ts";
import { folderOf, inFolder, isSetAside, isWithin, stemOf } from "../paths.ts";
import { addTo, foldersUpFrom } from "../places.ts";
import { filesFor, readRole } from "../roles/named.ts";
import { isPlaceholder, isSkeleton, isUnreadable } from "./documents.ts";
import type { Repository } from "./repository.ts";
import { isExpectation, isOutput, isState } from "./set-aside.ts";

/** What an example runs: an XR, a claim or an Operation, or several that were written to run together. */
export interface Subject {
  readonly file: string;
  /** Empty only with a fault. */
  readonly documents: readonly SourceDocument[];
  /** The folder whose named files are its own. */
  readonly home: string;
  /** How it was named, if it was not found by its content. */
  readonly named?: string;
  readonly fault?: InputError;
}

function groupIn({ object }: SourceDocument): string {
  return groupOf(identityOf(object).apiVersion);
}

/** Whether a Composition or an XRD is for the group of this object. A chart may fill the group in. */
export function isOfGroup(definition: SourceDocument, document: SourceDocument): boolean {
  const { spec } = definition.object;
  const written = stringAt(spec, "group") ?? stringAt(spec, "compositeTypeRef", "apiVersion");
  if (isUnreadable(definition) && (written === undefined || isPlaceholder(written))) return isCustom(document);
  return (stringAt(spec, "group") ?? groupOf(written ?? "")) === groupIn(document);
}

function isCustom(document: SourceDocument): boolean {
  const group = groupIn(document);
  return group.includes(".") && !/(?:^|\.)(?:k8s\.io|(?:pkg|apiextensions|dev)\.crossplane\.io)$/.test(group);
}

/** A claim whose XRD is missing counts, so that its row can ask for the XRD. */
export function runnableTest({ compositions, xrds }: Repository): (document: SourceDocument) => boolean {
  const known = new Map<string, boolean>();
  return (document) => {
    const { kind } = identityOf(document.object);
    const type = typeOf(document.object);
    const definitions = (): SourceDocument[] => [
      ...xrds.all(kind),
      ...compositions.all(kind),
      ...(xrds.has(`X${kind}`) ? [] : compositions.all(`X${kind}`)),
    ];
    const runs = known.get(type) ?? (isOperation(document) || definitions().some((each) => isOfGroup(each, document)));
    known.set(type, runs);
    return runs;
  };
}

function namedSubject(repository: Repository, home: string, paths: readonly string[], named: string): Subject[] {
  const [file = inFolder(home, "xr.yaml")] = paths;
  try {
    const given = readRole(repository.folder, "xr", paths);
    const known = given.filter(runnableTest(repository));
    const type = typeOf((given.find(isCustom) ?? given[0])?.object);
    const documents = known.length > 0 ? known : given.filter(({ object }) => typeOf(object) === type);
    return documents.length > 0 ? [{ file: documents[0]?.file ?? file, documents, home, named }] : [];
  } catch (fault) {
    if (!(fault instanceof InputError)) throw fault;
    return [{ file, documents: [], home, named, fault }];
  }
}

/** The files that `use` or their names give another role. */
function otherRoleTest(repository: Repository): (file: string) => boolean {
  return (file) => {
    const read = repository.settingsFor(file);
    const use = read instanceof InputError ? undefined : read.use;
    return (
      use?.has("xr") ||
      (["required", "observed", "credentials"] as const).some(
        (role) => use?.get(role)?.includes(file) || filesFor(repository.folder, folderOf(file), role).includes(file),
      )
    );
  };
}

function namedSubjects(repository: Repository): Subject[] {
  const { folder, setAside } = repository;
  const hasOtherRole = otherRoleTest(repository);
  return folder.listing.paths.flatMap((path): Subject[] => {
    const [stem, home] = [stemOf(path).toLowerCase(), folderOf(path)];
    if ((stem !== "xr" && stem !== "scenario") || isSetAside(path)) return [];
    if (stem === "xr") {
      const isXrFile = filesFor(folder, home, "xr").includes(path) && !setAside.has(path) && !hasOtherRole(path);
      return isXrFile ? namedSubject(repository, home, [path], `The file is named ${path}.`) : [];
    }
    if (folder.listing.dataFiles(home, "scenario")[0] !== path) return [];
    const read = repository.settingsFor(path);
    const paths = read instanceof InputError ? undefined : read.use.get("xr");
    return paths ? namedSubject(repository, home, paths, "scenario.yaml names this file under use.xr.") : [];
  });
}

/** Code that runs without a Composition or an XRD names no kind, so any custom object beside it could be its XR. */
function besideLoneCode(repository: Repository): SourceDocument[] {
  const { folder, modules, objects } = repository;
  const candidates = objects.filter((each) => isCustom(each) && !isComposed(each));
  const depth = ({ file }: SourceDocument): number => foldersUpFrom(file).length;
  const [first] = candidates.toSorted((a, b) => depth(a) - depth(b));
  if (!first || !hasLoneCode(folder, modules, first.file)) return [];
  return candidates.filter(
    ({ file, object }) => folderOf(file) === folderOf(first.file) && typeOf(object) === typeOf(first.object),
  );
}

function byFile(documents: readonly SourceDocument[]): Map<string, SourceDocument[]> {
  const files = new Map<string, SourceDocument[]>();
  for (const document of documents) addTo(files, document.file, document);
  return files;
}

/** The things to run, in order of path. Golden output, test assertions and observed state are not among them. */
export function findSubjects(repository: Repository): Subject[] {
  const { folder, objects } = repository;
  const named = namedSubjects(repository);
  const taken = new Set(named.map(({ file }) => file));
  const namedIn = new Map(named.map(({ home, documents }) => [home, documents]));
  const hasOtherRole = otherRoleTest(repository);
  const isFree = ({ file }: SourceDocument): boolean => !taken.has(file) && !hasOtherRole(file);
  const runnable = objects.filter(runnableTest(repository)).filter((each) => isFree(each) && !isComposed(each));
  // A part of a template, such as the one that writes the XR's status.
  const isFragment = (each: SourceDocument): boolean =>
    isUnreadable(each) && nameOf(each) === "" && folder.files.get(each.file)?.includes("{{") === true;
  const isWritten = (each: SourceDocument): boolean =>
    !isExpectation(each.file) &&
    !isOutput(each) &&
    !isState(each) &&
    !isFragment(each) &&
    !namedIn.get(folderOf(each.file))?.some(({ object }) => jsonEqual(object, each.object)) &&
    (chartOf(each.file, folder.files) !== undefined || !isSkeleton(each));
  let found = runnable.filter(isWritten);
  // With nothing else to run, what looks like output was meant as input.
  if (named.length + found.length === 0) found = runnable.filter(({ file }) => !/\/.*\//.test(file));
  if (named.length + found.length === 0) found = besideLoneCode(repository).filter(isFree);

  const unnamed = [...byFile(found)].flatMap(([file, documents]): Subject[] => {
    const home = folderOf(file);
    const fault = documents.find(isUnreadable)?.fault;
    const isScripted = folder.listing.dataFiles(home, "scenario").length > 0;
    const groups = isScripted ? [documents] : documents.map((document) => [document]);
    return groups.map((group) => ({ file, documents: group, home, ...(fault && { fault }) }));
  });
  const order = new Map(folder.listing.paths.map((path, index) => [path, index]));
  return [...named, ...unnamed].sort((a, b) => (order.get(a.file) ?? 0) - (order.get(b.file) ?? 0));
}

/** Tells what belongs to other examples: all that is in a folder with examples, unless it is above one of `own` too. */
export function foreignTest(
  homes: ReadonlySet<string>,
  own: readonly string[],
): (document: { readonly file: string }) => boolean {
  return ({ file }) =>
    foldersUpFrom(file).some((folder) => homes.has(folder) && !own.some((path) => isWithin(path, folder)));
}
