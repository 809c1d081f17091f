import { inlinedCode, writeInlined } from "../../../scenario/edits/inlined.ts";
import { baseName } from "../../../scenario/paths.ts";
import { useSession } from "../../session/store.ts";
import { changesOfEdits } from "../../workspace/changes.ts";
import { useWorkspace, type Workspace } from "../../workspace/store.ts";
import { syntaxOf } from "../file-kinds.ts";
import { activeTab, blockOf, keyOf, type Tab, useTabs } from "../tabs.ts";
import type { LanguageId } from "./languages.ts";
import { monaco } from "./monaco.ts";
import { replaceText } from "./replace-text.ts";

/** A tab's text, undo history and scroll position. They outlive a switch to another tab. */
export interface Document {
  readonly tab: Tab;
  readonly model: monaco.editor.ITextModel;
  /** The text of the tab's file that the model was last in step with. */
  source: string;
  view?: monaco.editor.ICodeEditorViewState | null;
}

const LARGE_YAML = 150_000;
const documents = new Map<string, Document>();
let created = 0;
let syncing = false;
let blocksTimer: ReturnType<typeof setTimeout> | undefined;

export function allDocuments(): Document[] {
  return [...documents.values()];
}

export function documentOfModel(model: monaco.editor.ITextModel): Document | undefined {
  return allDocuments().find((document) => document.model === model);
}

function languageOf(tab: Tab, source: string): LanguageId {
  const syntax = blockOf(tab)?.language ?? syntaxOf(tab.file, useSession.getState().outline?.roles);
  return syntax === "yaml" && source.length > LARGE_YAML ? "large-yaml" : syntax;
}

export function refreshLanguages(): void {
  for (const { tab, model, source } of documents.values()) {
    const language = languageOf(tab, source);
    if (language !== model.getLanguageId()) monaco.editor.setModelLanguage(model, language);
  }
}

export function documentFor(tab: Tab, source = useWorkspace.getState().files.get(tab.file) ?? ""): Document {
  const known = documents.get(keyOf(tab));
  if (known) return known;
  // The YAML service picks a schema by this folder.
  const folder = /^scenario\.ya?ml$/.test(tab.file) ? "settings" : "objects";
  const uri = monaco.Uri.file(`/${++created}/${folder}/${baseName(tab.file)}`);
  const text = blockOf(tab)?.text ?? source;
  const model = monaco.editor.createModel(text, languageOf(tab, source), uri);
  if (!text.includes("\r\n")) model.setEOL(monaco.editor.EndOfLineSequence.LF);
  const document = { tab, model, source };
  documents.set(keyOf(tab), document);
  model.onDidChangeContent(() => syncing || writeBack(document));
  if (tab.block === undefined) findBlocksSoon();
  return document;
}

function writeBack(document: Document): void {
  const { file, block } = document.tab;
  const { files, change } = useWorkspace.getState();
  const text = document.model.getValue(monaco.editor.EndOfLinePreference.TextDefined, true);
  document.source =
    block === undefined
      ? text
      : (changesOfEdits(files, writeInlined(files, { file, id: block }, text)).get(file) ?? document.source);
  change(new Map([[file, document.source]]));
}

function bringUpToDate(document: Document, source: string, text: string): void {
  document.source = source;
  syncing = true;
  try {
    replaceText(document.model, text);
  } finally {
    syncing = false;
  }
}

const searched = new Map<string, string>();

/** Finds the code inlined in the files that have been shown, and brings its tabs up to date. */
export function findBlocks(): void {
  clearTimeout(blocksTimer);
  const { files } = useWorkspace.getState();
  for (const { tab, model } of allDocuments()) {
    const source = files.get(tab.file) ?? "";
    if (tab.block !== undefined || searched.get(tab.file) === source) continue;
    searched.set(tab.file, source);
    const found = model.getLanguageId().endsWith("yaml") ? inlinedCode(tab.file, source) : [];
    const { blocks } = useTabs.getState();
    if (found.length > 0 || blocks.has(tab.file)) useTabs.setState({ blocks: new Map(blocks).set(tab.file, found) });
  }
  for (const document of allDocuments()) {
    const block = blockOf(document.tab);
    const source = files.get(document.tab.file) ?? "";
    if (block && source !== document.source) bringUpToDate(document, source, block.text);
  }
}

function findBlocksSoon(): void {
  clearTimeout(blocksTimer);
  blocksTimer = setTimeout(findBlocks, 200);
}

function discard(document: Document): void {
  documents.delete(keyOf(document.tab));
  searched.delete(document.tab.file);
  document.model.dispose();
}

export function syncDocuments(now: Workspace, before: Workspace): void {
  if (now.origin !== before.origin) {
    allDocuments().forEach(discard);
    return;
  }
  if (now.files === before.files) return;
  // A button's edit goes through a model even where no tab was opened, so that Ctrl+Z finds it there later.
  for (const [file, text] of now.undoable?.before ?? []) if (text !== undefined) documentFor({ file }, text);
  for (const document of allDocuments()) {
    const source = now.files.get(document.tab.file);
    if (source === undefined) discard(document);
    else if (document.tab.block === undefined && source !== document.source) bringUpToDate(document, source, source);
  }
  const active = documents.get(keyOf(activeTab()));
  if (active && active.source !== now.files.get(active.tab.file)) findBlocks();
  else findBlocksSoon();
}
