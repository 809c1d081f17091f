import { CODE_LANGUAGES } from "../../../functions/registry.ts";
import type { Withheld } from "../../../trace/notes.ts";
import { isStale, selectedPass, useSession } from "../../session/store.ts";
import { notesOnScreen } from "../pass-scope.ts";
import { type Document, documentOfModel } from "./documents.ts";
import { codeBlock, valueBlock } from "./markdown.ts";
import { monaco } from "./monaco.ts";
import { rangeIn } from "./ranges.ts";

const LABELS: Readonly<Record<Withheld["cause"], string>> = {
  deferred: "deferred",
  guard: "left out",
  sequence: "held back",
  patch: "held back",
};

/** The blocks that the selected pass left out. A collection can leave one block out many times. */
export function withheldDecorations(document: Document): monaco.editor.IModelDeltaDecoration[] {
  const session = useSession.getState();
  if (isStale(session)) return [];
  const byLine = new Map<number, { range: monaco.Range; cause: Withheld["cause"]; awaited: Set<string> }>();
  for (const { range: source, cause, waitsFor } of notesOnScreen(session).flatMap(({ withheld = [] }) => withheld)) {
    const range = rangeIn(document, source);
    if (!range) continue;
    const block = byLine.get(range.startLineNumber) ?? { range, cause, awaited: new Set() };
    for (const { text } of waitsFor) block.awaited.add(text);
    byLine.set(range.startLineNumber, block);
  }
  return [...byLine].flatMap(([line, { range, cause, awaited }]) => {
    const waits =
      awaited.size === 0 ? "" : `, ${cause === "guard" ? "guarded by" : "waits for"} ${[...awaited].join(", ")}`;
    const label = (LABELS[cause] + waits).replace(/\s+/g, " ");
    const header = range.setEndPosition(line, document.model.getLineMaxColumn(line));
    const after = { content: label, inlineClassName: "withheld-label", inlineClassNameAffectsLetterSpacing: true };
    return [
      { range, options: { inlineClassName: "withheld-code", linesDecorationsClassName: "withheld-edge" } },
      { range: header, options: { after, hoverMessage: codeBlock(label) } },
    ];
  });
}

function hoverOfLocal(document: Document, position: monaco.Position): monaco.languages.Hover | undefined {
  const line = document.model.getLineContent(position.lineNumber);
  const word = [...line.matchAll(/(?<![\w.-])[a-z_][\w-]*/gi)].find(
    ({ 0: text, index }) => index < position.column && position.column <= index + text.length + 1,
  );
  if (!word) return undefined;
  const range = new monaco.Range(
    position.lineNumber,
    word.index + 1,
    position.lineNumber,
    word.index + word[0].length + 1,
  );
  const assigned = /^\s*=(?![=>])/.test(line.slice(range.endColumn - 1));
  const session = useSession.getState();
  for (const [index, { locals = [] }] of notesOnScreen(session).entries()) {
    const found = locals.filter(({ name, scope, range: declared }) => {
      if (name !== word[0]) return false;
      if (assigned) return rangeIn(document, declared)?.containsPosition(position);
      return !scope || rangeIn(document, scope)?.containsPosition(position);
    });
    const [first] = found;
    if (!first) continue;
    const pass = index === 0 ? `pass ${(selectedPass(session)?.passIndex ?? 0) + 1}` : "the last pass of its step";
    const heading = `\`${first.name}\` ${first.value === undefined ? "is not known yet " : ""}in ${pass}`;
    const values = found.slice(0, 5).flatMap(({ value }) => (value === undefined ? [] : [valueBlock(value)]));
    return { range, contents: [{ value: heading }, ...values] };
  }
  return undefined;
}

export function showLocalsOnHover(): void {
  monaco.languages.registerHoverProvider([...CODE_LANGUAGES.map(({ id }) => id), "yaml", "large-yaml"], {
    provideHover(model, position) {
      const document = documentOfModel(model);
      return document && hoverOfLocal(document, position);
    },
  });
}
