import { identityOf, qualifiedName } from "../kube/identity.ts";
import { jsonEqual } from "../kube/json.ts";
import { memo } from "../kube/memo.ts";
import { type Files, InputError, type SourceDocument } from "../kube/source.ts";
import { isOperation, nameOf } from "./objects.ts";
import { folderOf, inFolder, stemOf } from "./paths.ts";
import { addTo } from "./places.ts";
import { openRepository, type Repository } from "./repository/repository.ts";
import { compositionsFor, type Search } from "./repository/selection.ts";
import { findSubjects, runnableTest, type Subject } from "./repository/subjects.ts";
import { namedRole } from "./roles/named.ts";
import type { Role } from "./scenario.ts";
import { ownSettingsFile, settingsFilesOf } from "./settings.ts";

/** One XR, claim or Operation with the Composition that it selects. It is plain data. */
export interface Example {
  /** The XR's file; then `#name` if the file has other examples, and `@composition` if the XR has. */
  readonly id: string;
  /** Short, and unlike any other's. */
  readonly title: string;
  readonly xr: string;
  readonly line: number;
  /** Empty if the file cannot be read. */
  readonly name: string;
  readonly kind: string;
  /** The Composition's file. */
  readonly composition?: string;
  /** The file that holds its settings, or would. */
  readonly settings: string;
  /** It runs when none is chosen. */
  readonly isDefault?: true;
}

/** An example with its documents. */
export interface Found extends Subject {
  readonly id: string;
  /** The Composition for the first XR. */
  readonly composition?: SourceDocument;
}

export interface Index {
  readonly repository: Repository;
  /** The folders that hold examples, and those of them that say what is in their cluster. */
  readonly homes: ReadonlySet<string>;
  readonly scenarioFolders: ReadonlySet<string>;
  /** The names of the examples' XRs. */
  readonly names: ReadonlySet<string>;
  /** The objects that are not definitions, nor examples. */
  readonly objectsByFile: ReadonlyMap<string, readonly SourceDocument[]>;
  readonly objectsByFolder: ReadonlyMap<string, readonly SourceDocument[]>;
  isXrKind(document: SourceDocument): boolean;
  readonly examples: readonly Found[];
  /** By their XR's file. */
  readonly byFile: ReadonlyMap<string, readonly Found[]>;
}

/** The path from which an example's settings are looked for. */
export function settingsAnchor({ file, home }: Subject): string {
  return folderOf(file) === home ? file : inFolder(home, "xr.yaml");
}

export function searchFor(
  { repository, homes }: Pick<Index, "repository" | "homes">,
  { home }: Subject,
  use: ReadonlyMap<Role, readonly string[]>,
): Search {
  return { repository, homes, namedXrds: namedRole(repository.folder, "xrd", use, [home])?.documents ?? [] };
}

/** A fault in what it needs is left for the loader to report. */
function choicesFor(index: Pick<Index, "repository" | "homes">, subject: Subject): readonly SourceDocument[] {
  const [xr] = subject.documents;
  const read = index.repository.settingsFor(settingsAnchor(subject));
  if (!xr || isOperation(xr)) return [];
  const use = read instanceof InputError ? new Map() : read.use;
  try {
    if (use.has("composition"))
      return namedRole(index.repository.folder, "composition", use, [])?.documents.slice(0, 1) ?? [];
    const choices = compositionsFor(searchFor(index, subject, use), xr, subject.home);
    return subject.documents.length > 1 ? choices.slice(0, 1) : choices;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return [];
  }
}

/** The first way of naming them that tells them all apart. A lone item needs no name. */
function labels<T>(items: readonly T[], ...ways: readonly ((item: T) => string)[]): string[] {
  if (items.length === 1) return [""];
  const all = ways.map((way) => items.map(way));
  return all.find((names) => new Set(names).size === items.length) ?? items.map((_, index) => String(index + 1));
}

function identify(repository: Repository): Index {
  const subjects = findSubjects(repository);
  const homes = new Set(subjects.map(({ home }) => home));
  const grouped = new Map<string, Subject[]>();
  for (const subject of subjects) addTo(grouped, subject.file, subject);
  const examples = [...grouped].flatMap(([file, group]) => {
    const identity = ({ documents }: Subject) => identityOf(documents[0]?.object);
    const names = labels(
      group,
      (each) => identity(each).name,
      (each) => qualifiedName(identity(each)),
      (each) => `${identity(each).kind}/${qualifiedName(identity(each))}`,
    );
    return group.flatMap((subject, index): Found[] => {
      const id = names[index] ? `${file}#${names[index]}` : file;
      const choices = choicesFor({ repository, homes }, subject);
      if (choices.length === 0) return [{ ...subject, id }];
      const marks = labels(choices, nameOf, (each) => each.file);
      return choices.map((composition, at) => ({ ...subject, composition, id: marks[at] ? `${id}@${marks[at]}` : id }));
    });
  });
  const byFile = new Map<string, Found[]>();
  for (const example of examples) addTo(byFile, example.file, example);
  const run = new Set(subjects.flatMap(({ documents }) => documents));
  const [objectsByFile, objectsByFolder] = [new Map<string, SourceDocument[]>(), new Map<string, SourceDocument[]>()];
  for (const object of repository.objects.filter((each) => !run.has(each))) {
    addTo(objectsByFile, object.file, object);
    addTo(objectsByFolder, folderOf(object.file), object);
  }
  const isScenario = (home: string): boolean =>
    ["scenario", "required-resources"].some((name) => repository.folder.listing.dataFiles(home, name).length > 0);
  return {
    repository,
    homes,
    scenarioFolders: new Set([...homes].filter(isScenario)),
    names: new Set([...run].map(nameOf)),
    objectsByFile,
    objectsByFolder,
    isXrKind: runnableTest(repository),
    examples,
    byFile,
  };
}

const identified = memo(identify);

export function indexOf(files: Files): Index {
  return identified(openRepository(files));
}

/** Several XRs of one file can share a cluster, as long as no two Compositions compete for one of them. */
function together(examples: readonly Found[]): Found | undefined {
  const [first] = examples;
  const documents = [...new Set(examples.flatMap((each) => each.documents))];
  const isSplit = (each: Found): boolean =>
    examples.some((other) => other.documents === each.documents && other.composition?.file !== each.composition?.file);
  return first && !examples.some(isSplit) ? { ...first, id: first.file, documents } : undefined;
}

/** What runs when no example is chosen: the one that the top folder names, or the only one. */
export function onlyExample({ examples, byFile }: Index): Found | undefined {
  const [first] = examples;
  const named = examples.filter(({ named, home }) => named && home === "");
  if (examples.length <= 1 || named.length === 1) return named[0] ?? first;
  if (byFile.size === 1) return together(examples);
  const isCopy = ({ documents, composition }: Found): boolean =>
    composition === first?.composition &&
    documents.length === 1 &&
    jsonEqual(documents[0]?.object, first?.documents[0]?.object);
  return examples.every(isCopy) ? first : undefined;
}

/** The examples that an id or an XR's file stands for. An id outlives an edit that adds or removes a rival. */
export function examplesCalled({ byFile }: Index, id: string): readonly Found[] {
  const cuts = [id.length, ...[...id.matchAll(/[#@]/g)].map(({ index }) => index)];
  const inFile = cuts.map((cut) => byFile.get(id.slice(0, cut))).find((found) => found) ?? [];
  const exact = inFile.find((each) => each.id === id);
  if (exact) return [exact];
  if (byFile.has(id)) {
    const joined = together(inFile);
    return joined ? [joined] : inFile;
  }
  const alike = inFile.find((each) => id.startsWith(`${each.id}@`) || each.id.startsWith(`${id}@`));
  return alike ? [alike] : inFile.slice(0, 1);
}

const BARE = /^(?:xr|claim|example|composite|functions)$/i;

/** The shortest ending of each path that no other has. A name such as xr.yaml says nothing, so its folder stands for it. */
function titlesOf(paths: readonly string[]): Map<string, string> {
  const byFolder = new Map<string, string[]>();
  for (const path of paths) addTo(byFolder, folderOf(path), path);
  const parts = paths.map((path) => {
    const folders = folderOf(path)
      .split("/")
      .filter((folder) => !["", "templates", "helm-output"].includes(folder));
    const beside = byFolder.get(folderOf(path)) ?? [];
    if (folders.length === 0 || !BARE.test(stemOf(path))) return [...folders, stemOf(path)];
    return beside.length === 1 ? folders : [...folders.slice(0, -1), `${folders.at(-1)}/${stemOf(path)}`];
  });
  const counts = new Map<string, number>();
  const endings = parts.map((each) => each.map((_, index) => each.slice(-index - 1).join("/")));
  for (const ending of endings.flat()) counts.set(ending, (counts.get(ending) ?? 0) + 1);
  return new Map(paths.map((path, at) => [path, endings[at]?.find((each) => counts.get(each) === 1) ?? path]));
}

/** The examples among some files, in order of path. Throws an InputError for files that are past the limits. */
export function findExamples(files: Files): Example[] {
  const index = indexOf(files);
  const { folder } = index.repository;
  const titles = titlesOf([...index.byFile.keys()]);
  const only = onlyExample(index);
  return index.examples.map((found): Example => {
    const { id, file, home, documents, composition } = found;
    const { name, kind } = identityOf(documents[0]?.object);
    const [own] = settingsFilesOf(folder, settingsAnchor(found));
    const isSole = index.byFile.size === 1;
    const isOwn =
      own !== undefined && (isSole || own === ownSettingsFile(file) || (found.named && folderOf(own) === home));
    const fresh = isSole ? "scenario.yaml" : ownSettingsFile(file);
    return {
      id,
      title: `${titles.get(file)}${id.slice(file.length).replace("#", " · ").replace("@", " · ")}`,
      xr: file,
      line: documents[0]?.locate([]).line ?? 1,
      name,
      kind,
      ...(composition && { composition: composition.file }),
      settings: isOwn ? own : fresh,
      ...(only?.id === id && { isDefault: true }),
    };
  });
}

/** The example to show first. */
export function defaultExample(examples: readonly Example[]): Example | undefined {
  return examples.find(({ isDefault }) => isDefault) ?? examples.find(({ composition }) => composition) ?? examples[0];
}
