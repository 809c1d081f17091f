import { CODE_LANGUAGES } from "../../../functions/registry.ts";
import { isObject, type Json } from "../../../kube/json.ts";
import type { CodeLanguage, Notes } from "../../../trace/notes.ts";
import { type Session, useSession } from "../../session/store.ts";
import { codeAt, scopeIn } from "../code-at.ts";
import { notesOnScreen, scopeOf } from "../pass-scope.ts";
import { completePath } from "../path-completion.ts";
import { valueBlock } from "./markdown.ts";
import { monaco } from "./monaco.ts";

function glimpse(value: Json): string {
  if (Array.isArray(value)) return value.length === 0 ? "[]" : `[${value.length}]`;
  if (isObject(value)) return Object.keys(value).length === 0 ? "{}" : "{…}";
  return JSON.stringify(value).slice(0, 40);
}

/** Half-typed code often fails before it sees anything, so the last pass that did see something stands in. */
function watchScopes(): ReadonlyMap<CodeLanguage, Notes> {
  const seen = new Map<CodeLanguage, Notes>();
  function look(session: Session): void {
    if (!session.reconcile) seen.clear();
    for (const notes of notesOnScreen(session).toReversed()) if (notes.saw) seen.set(notes.saw.language, notes);
  }
  look(useSession.getState());
  useSession.subscribe(look);
  return seen;
}

export function completePaths(): void {
  const seen = watchScopes();
  const values = new WeakMap<monaco.languages.CompletionItem, Json>();
  monaco.languages.registerCompletionItemProvider([...CODE_LANGUAGES.map(({ id }) => id), "yaml", "large-yaml"], {
    triggerCharacters: ["."],
    async provideCompletionItems(model, { lineNumber, column }) {
      const before = model.getLineContent(lineNumber).slice(0, column - 1);
      if (!/\.[\w-]*$/.test(before)) return undefined;
      const code = codeAt(model.getValue(), model.getOffsetAt({ lineNumber, column }), model.getLanguageId());
      const notes = code && seen.get(code.language.id);
      if (!code || !notes) return undefined;
      const suggestions = completePath(before, code.language.id, await scopeIn(code, scopeOf(notes))).map(
        ({ label, value, text, start }) => {
          const item = {
            label: { label, description: glimpse(value) },
            kind: monaco.languages.CompletionItemKind.Field,
            insertText: text,
            filterText: before.slice(start, before.lastIndexOf(".") + 1) + label,
            range: new monaco.Range(lineNumber, start + 1, lineNumber, column),
          };
          values.set(item, value);
          return item;
        },
      );
      return { suggestions };
    },
    resolveCompletionItem: (item) => ({ ...item, documentation: valueBlock(values.get(item) ?? null) }),
  });
}
