import { isObject, type Json, type Path } from "../json.ts";
import { LIMITS } from "../limits.ts";
import { InputError, type Locator, type SourceDocument, type SourceRange } from "../source.ts";
import { cleanText, lineStarts, positionOf } from "../text.ts";
import { nearest, resolved, type Span, YamlFault } from "./node.ts";
import { Parsed } from "./parsed.ts";
import { type Chunk, splitDocuments } from "./split.ts";
import { TOO_MANY_ALIASES } from "./tree.ts";

export interface YamlDocument extends Locator {
  readonly file: string;
  readonly value: Json;
  /** Where the document's text starts in the file's clean text. */
  readonly offset: number;
  readonly parsed: Parsed;
}

/** The documents that one file held when it was last read, by their text. Reading the file again updates it. */
export type DocumentCache = Map<string, Parsed>;

/** A file of a few documents is probably a Composition, whose positions are wanted on every run. */
const MOST_TREES_KEPT = 16;

type Origin = Omit<Chunk, "text">;

function place(origin: Origin, starts: readonly number[], offset: number): { line: number; column: number } {
  const { line, column } = positionOf(starts, offset);
  return { line: origin.line + line - 1, column: line === 1 ? origin.column + column - 1 : column };
}

/** From the first thing that is not a comment to the last that is not blank, found without parsing. */
function wholeSpan(text: string): Span {
  const content = /^[ \t]*(?=[^\s#])/m.exec(text);
  return { start: content ? content.index + content[0].length : 0, end: text.trimEnd().length };
}

function documentOf(file: string, { offset, line, column }: Chunk, parsed: Parsed): YamlDocument {
  const at = (inside: number) => place({ offset, line, column }, parsed.lineStarts, inside);
  const rangeOf = ({ start, end }: Span): SourceRange => {
    const last = at(end);
    return { file, ...at(start), endLine: last.line, endColumn: last.column };
  };
  const locate = (path: Path): SourceRange => {
    if (path.length === 0) return rangeOf(wholeSpan(parsed.text));
    const { key, node } = nearest(parsed.root, path);
    return rangeOf({ start: (key ?? node).start, end: Math.max(node.end, key?.end ?? 0) });
  };
  const locateInString = (path: Path, innerLine: number, innerColumn?: number): SourceRange => {
    const found = nearest(parsed.root, path);
    const node = resolved(found.node);
    if (!found.exact || node.type !== "scalar") return locate(path);
    const position = at(parsed.offsetInString(node, innerLine, innerColumn ?? 1));
    return innerColumn === undefined ? { file, line: position.line } : { file, ...position };
  };
  return { file, value: parsed.value, offset, parsed, locate, locateInString };
}

function parseChunk(file: string, chunk: Chunk, keepTree: boolean): Parsed {
  try {
    // A slice of a string keeps the whole string alive, and a cached document must not keep each old version of a file.
    return new Parsed(structuredClone(chunk.text), keepTree);
  } catch (error) {
    if (!(error instanceof YamlFault)) throw error;
    const offset = Math.min(error.offset, chunk.text.trimEnd().length);
    throw new InputError(error.message, { file, ...place(chunk, lineStarts(chunk.text), offset) });
  }
}

/** The documents of a YAML or JSON file as Kubernetes reads them, less the empty ones. Throws an InputError. */
export function readYaml(file: string, text: string, cache?: DocumentCache): YamlDocument[] {
  return readChunks(file, splitDocuments(cleanText(text)), cache);
}

/** As `readYaml`, for some of a file's documents. */
export function readChunks(file: string, chunks: readonly Chunk[], cache?: DocumentCache): YamlDocument[] {
  const unused = new Set(cache?.values());
  const documents: YamlDocument[] = [];
  let size = chunks.reduce((sum, { text }) => sum + text.length, 0);
  let failure: unknown;
  for (const chunk of chunks) {
    let parsed = cache?.get(chunk.text);
    try {
      if (!failure) parsed ??= parseChunk(file, chunk, chunks.length <= MOST_TREES_KEPT);
    } catch (error) {
      failure = error;
    }
    if (!parsed) continue;
    cache?.set(parsed.text, parsed);
    unused.delete(parsed);
    size += parsed.expansion;
    if (parsed.expansion > 0 && size > LIMITS.scenarioBytes) {
      failure ??= new InputError(TOO_MANY_ALIASES, { file, line: chunk.line });
    }
    if (parsed.value !== null) documents.push(documentOf(file, chunk, parsed));
  }
  for (const parsed of unused) cache?.delete(parsed.text);
  if (failure) throw failure;
  return documents;
}

/** Throws an InputError for a document that is not a mapping. */
export function objectOf({ file, value, locate, locateInString }: YamlDocument): SourceDocument {
  if (isObject(value)) return { file, object: value, locate, locateInString };
  const found = Array.isArray(value) ? "a list" : `a ${typeof value}`;
  throw new InputError(`expected an object, but found ${found}`, locate([]));
}

/** As `readYaml`, for a file in which every document must be a mapping. */
export function readObjects(file: string, text: string): SourceDocument[] {
  return readYaml(file, text).map(objectOf);
}

export function parseYamlStream(text: string, file = ""): Json[] {
  return readYaml(file, text).map((document) => document.value);
}

/** The first document that is not empty, or null. */
export function parseYaml(text: string, file = ""): Json {
  return parseYamlStream(text, file)[0] ?? null;
}
