import { isObject, type Json } from "../../../kube/json.ts";
import type { CodeLanguage, Notes } from "../../../trace/notes.ts";
import { type Session, useSession } from "../../session/store.ts";
import { notesOnScreen, scopeOf } from "../pass-scope.ts";
import { completePath } from "../path-completion.ts";
import { valueBlock } from "./markdown.ts";
import { monaco } from "./monaco.ts";

function glimpse(value: Json): string {
  if (Array.isArray(value)) return value.length === 0 ? "[]" : `[${value.length}]`;
  if (isObject(value)) return Object.keys(value).length === 0 ? "{}" : "{…}";
  return JSON.stringify(value).slice(0, 40);
}

/** In YAML, code is inlined: a template within `{{`, or else HCL. */
function languageAt(model: monaco.editor.ITextModel, before: string): CodeLanguage | undefined {
  const id = model.getLanguageId();
  if (id === "cue" || id === "hcl") return id;
  if (before.lastIndexOf("{{") > before.lastIndexOf("}}")) return "template";
  return id === "template" ? undefined : "hcl";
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
  monaco.languages.registerCompletionItemProvider(["cue", "hcl", "template", "yaml", "large-yaml"], {
    triggerCharacters: ["."],
    provideCompletionItems(model, { lineNumber, column }) {
      const before = model.getLineContent(lineNumber).slice(0, column - 1);
      const language = languageAt(model, before);
      const notes = language && seen.get(language);
      if (!language || !notes) return undefined;
      const suggestions = completePath(before, language, scopeOf(notes)).map(({ label, value, text, start }) => {
        const item = {
          label: { label, description: glimpse(value) },
          kind: monaco.languages.CompletionItemKind.Field,
          insertText: text,
          filterText: before.slice(start, before.lastIndexOf(".") + 1) + label,
          range: new monaco.Range(lineNumber, start + 1, lineNumber, column),
        };
        values.set(item, value);
        return item;
      });
      return { suggestions };
    },
    resolveCompletionItem: (item) => ({ ...item, documentation: valueBlock(values.get(item) ?? null) }),
  });
}
