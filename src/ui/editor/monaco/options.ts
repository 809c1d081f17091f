import type { monaco } from "./monaco.ts";

/** The font, line height, padding and gutter are also those of `.stand-in`. */
export function editorOptions(host: HTMLElement): monaco.editor.IStandaloneEditorConstructionOptions {
  const phone = matchMedia("(width < 600px)").matches;
  return {
    model: null,
    automaticLayout: true,
    fontFamily: getComputedStyle(host).getPropertyValue("--font-code"),
    fontSize: 13,
    lineHeight: 20,
    padding: { top: 8, bottom: 8 },
    lineNumbersMinChars: 4,
    lineDecorationsWidth: 4,
    tabSize: 2,
    wordWrap: phone ? "on" : "off",
    wrappingIndent: "indent",
    minimap: { enabled: false },
    overviewRulerBorder: false,
    hideCursorInOverviewRuler: true,
    scrollBeyondLastLine: false,
    scrollbar: { verticalScrollbarSize: 10, horizontalScrollbarSize: 10, alwaysConsumeMouseWheel: false },
    renderLineHighlightOnlyWhenFocus: true,
    fixedOverflowWidgets: true,
    // On-screen keyboards and screen readers are surer of a text area.
    editContext: false,
    // That text area is written and laid out on each keystroke, with this many lines in it.
    accessibilityPageSize: 20,
    dropIntoEditor: { enabled: false },
    wordBasedSuggestions: "off",
    quickSuggestions: { other: true, strings: true, comments: false },
    // Completion parses the whole file, which would hold up the run of the same keystroke.
    quickSuggestionsDelay: 150,
    // A list that opened by itself has nothing selected, so Enter is a new line until the user picks an item.
    suggest: { selectionMode: "never" },
    maxTokenizationLineLength: 2_000,
  };
}
