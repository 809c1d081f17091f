import { LRUCache } from "lru-cache";
import { LIMITS } from "../kube/limits.ts";
import { type Files, InputError, type SourceDocument } from "../kube/source.ts";
import { cleanText } from "../kube/text.ts";
import { type DocumentCache, readChunks, type YamlDocument } from "../kube/yaml/read.ts";
import { type Chunk, splitDocuments } from "../kube/yaml/split.ts";
import { explainSyntax } from "./foreign-syntax.ts";
import { type Listing, listingOf } from "./listing.ts";
import { objectsIn } from "./objects.ts";
import { CRD_KIND, type CrdHeading, crdHeading, kindWords, skimCrd } from "./skim.ts";
import { unreadFault } from "./unread.ts";

/** A YAML or JSON file. With an error it has no documents. */
export interface Reading {
  readonly documents: readonly YamlDocument[];
  /** Its mappings, with Lists unpacked. */
  readonly objects: readonly SourceDocument[];
  readonly error?: InputError;
}

/** A provider has thousands of large CRDs, so each is parsed only once its kind is in use. */
export interface Crd extends CrdHeading {
  readonly file: string;
  read(): Reading;
}

/** Files with clean text, which are parsed when first asked for. */
export interface Folder {
  readonly files: Files;
  readonly listing: Listing;
  read(path: string): Reading;
  /** As `read`, with the CRDs apart. */
  scan(path: string): Reading & { readonly crds: readonly Crd[] };
  /** The words of a file that could be kinds. */
  words(path: string): ReadonlySet<string>;
}

interface Entry {
  readonly raw: string;
  readonly text: string;
  readonly cache: DocumentCache;
  reading?: Reading;
  scanned?: ReturnType<Folder["scan"]>;
  words?: ReadonlySet<string>;
}

/** The latest text of each path, so memory follows the repository's size and not its history. */
const entries = new LRUCache<string, Entry>({
  max: 2 * LIMITS.scenarioFiles,
  maxSize: 2 * LIMITS.scenarioBytes,
  sizeCalculation: ({ text }) => text.length + 1,
});

function parse(path: string, text: string, chunks: readonly Chunk[], cache?: DocumentCache): Reading {
  const unread = unreadFault(path, text);
  if (unread) return { documents: [], objects: [], error: unread };
  try {
    const documents = readChunks(path, chunks, cache);
    return { documents, objects: documents.flatMap((document) => objectsIn(path, document.value, document)) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { documents: [], objects: [], error: explainSyntax(error, text) };
  }
}

function read(file: string, entry: Entry): Reading {
  entry.reading ??= parse(file, entry.text, splitDocuments(entry.text), entry.cache);
  return entry.reading;
}

function scan(file: string, entry: Entry): ReturnType<Folder["scan"]> {
  const crds: Crd[] = [];
  const skimmed = (chunk: Chunk): boolean => {
    const heading = skimCrd(chunk.text);
    let reading: Reading | undefined;
    const readOnce = (): Reading => {
      reading ??= parse(file, entry.text, [chunk]);
      return reading;
    };
    if (heading) crds.push({ ...heading, file, read: readOnce });
    return heading !== undefined;
  };
  const others = CRD_KIND.test(entry.text) ? splitDocuments(entry.text).filter((chunk) => !skimmed(chunk)) : [];
  const reading = crds.length > 0 ? parse(file, entry.text, others, entry.cache) : read(file, entry);
  const objects = reading.objects.filter((document) => {
    const heading = crdHeading(document.object);
    if (heading) crds.push({ ...heading, file, read: () => ({ documents: [], objects: [document] }) });
    return !heading;
  });
  return { ...reading, objects, crds };
}

export function openFolder(raw: Files): Folder {
  const opened = new Map<string, Entry>();
  const files = new Map<string, string>();
  for (const [path, text] of raw) {
    const before = entries.get(path);
    const entry =
      before?.raw === text ? before : { raw: text, text: cleanText(text), cache: before?.cache ?? new Map() };
    if (entry !== before) entries.set(path, entry);
    opened.set(path, entry);
    files.set(path, entry.text);
  }
  const entryOf = (path: string): Entry => {
    const entry = opened.get(path);
    if (!entry) throw new InputError(`the scenario has no file ${JSON.stringify(path)}`);
    return entry;
  };
  return {
    files,
    listing: listingOf(files),
    read: (path) => read(path, entryOf(path)),
    scan(path) {
      const entry = entryOf(path);
      entry.scanned ??= scan(path, entry);
      return entry.scanned;
    },
    words(path) {
      const entry = entryOf(path);
      entry.words ??= kindWords(entry.text);
      return entry.words;
    },
  };
}
