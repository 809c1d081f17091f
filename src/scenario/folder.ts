import { type Files, InputError, type SourceDocument } from "../kube/source.ts";
import { cleanText } from "../kube/text.ts";
import { type DocumentCache, readYaml, type YamlDocument } from "../kube/yaml/read.ts";
import { explainSyntax } from "./foreign-syntax.ts";
import { objectsIn } from "./objects.ts";

/** A YAML or JSON file. With an error it has no documents. */
export interface Reading {
  readonly documents: readonly YamlDocument[];
  /** Its mappings, with Lists unpacked. */
  readonly objects: readonly SourceDocument[];
  readonly error?: InputError;
}

/** Files with clean text, which are parsed when first asked for. */
export interface Folder {
  readonly files: Files;
  read(path: string): Reading;
}

interface Remembered {
  readonly raw: string;
  readonly text: string;
  readonly cache: DocumentCache;
  reading?: Reading;
}

/** Only the files of the last load are remembered, so memory follows the scenario's size and not its history. */
let remembered: ReadonlyMap<string, Remembered> = new Map();

function parse(path: string, { text, cache }: Remembered): Reading {
  try {
    const documents = readYaml(path, text, cache);
    return { documents, objects: documents.flatMap((document) => objectsIn(path, document.value, document)) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { documents: [], objects: [], error: explainSyntax(error, text) };
  }
}

export function openFolder(raw: Files): Folder {
  const entries = new Map<string, Remembered>();
  for (const [path, text] of raw) {
    const before = remembered.get(path);
    const cache = before?.cache ?? new Map();
    entries.set(path, before?.raw === text ? before : { raw: text, text: cleanText(text), cache });
  }
  remembered = entries;
  return {
    files: new Map([...entries].map(([path, { text }]) => [path, text])),
    read(path) {
      const entry = entries.get(path);
      if (!entry) throw new InputError(`the scenario has no file ${JSON.stringify(path)}`);
      entry.reading ??= parse(path, entry);
      return entry.reading;
    },
  };
}
