import type { SourceRange } from "../../../kube/source.ts";
import { useSession } from "../../session/store.ts";
import { useWorkspace } from "../../workspace/store.ts";
import { activeTab, keyOf, noteCursor, showTab, useTabs } from "../tabs.ts";
import { completePaths } from "./completion.ts";
import { type Document, documentFor, findBlocks, refreshLanguages, syncDocuments } from "./documents.ts";
import { formatTab } from "./format.ts";
import { registerLanguages } from "./languages.ts";
import { isCurrent, offerFixes, showMarkers } from "./markers.ts";
import { monaco } from "./monaco.ts";
import { editorOptions } from "./options.ts";
import { showLocalsOnHover, withheldDecorations } from "./pass-notes.ts";
import { rangeIn } from "./ranges.ts";
import { followTheme } from "./theme.ts";
import { startYamlHelp } from "./yaml-help.ts";
import "./monaco.css";

registerLanguages();
followTheme();
offerFixes();
showLocalsOnHover();
completePaths();
const refreshSchemas = startYamlHelp();
useWorkspace.subscribe(syncDocuments);
monaco.editor.addKeybindingRule({
  keybinding: monaco.KeyCode.Tab,
  command: "focusAndAcceptSuggestion",
  when: "suggestWidgetVisible && !suggestWidgetHasFocusedSuggestion && textInputFocus",
});

/** Tab indents, so Tab right after Escape is kept from Monaco and moves the focus as it does elsewhere. */
function letTabOut(host: HTMLElement, signal: AbortSignal): void {
  let escaped = false;
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === "Tab" && escaped) event.stopPropagation();
    if (event.key !== "Shift") escaped = event.key === "Escape";
  };
  host.addEventListener("keydown", onKeyDown, { capture: true, signal });
}

export function mountEditor(host: HTMLElement, signal: AbortSignal): void {
  const editor = monaco.editor.create(host, editorOptions(host));
  const withheld = editor.createDecorationsCollection();
  const highlight = editor.createDecorationsCollection();
  let shown: Document | undefined;

  /** Until the run for an edit reports, Monaco moves what is there along with the text. */
  function annotate(): void {
    if (!shown || shown.model.isDisposed() || !isCurrent(shown.tab.file)) return;
    showMarkers(shown);
    withheld.set(withheldDecorations(shown));
  }

  function showActiveTab(): void {
    const tab = activeTab();
    if (shown && !shown.model.isDisposed()) {
      if (keyOf(shown.tab) === keyOf(tab)) return;
      shown.view = editor.saveViewState();
    }
    shown = documentFor(tab);
    if (tab.block !== undefined) findBlocks();
    editor.setModel(shown.model);
    editor.restoreViewState(shown.view ?? null);
    noteCursor(tab, editor.getPosition()?.lineNumber ?? 1);
    editor.updateOptions({ ariaLabel: `Editor: ${tab.file}. To leave, press Escape and then Tab.` });
    annotate();
    refreshSchemas();
  }

  function reveal(source: SourceRange | undefined): void {
    if (!source || !shown) return;
    if (shown.tab.file === source.file && !rangeIn(shown, source)) showTab({ file: source.file });
    const range = rangeIn(shown, source);
    if (!range) return;
    editor.setPosition(range.getStartPosition());
    editor.revealLineNearTop(range.startLineNumber);
    highlight.set([{ range, options: { isWholeLine: true, className: "revealed-line" } }]);
  }

  editor.onDidChangeCursorPosition(({ source, position }) => {
    if (source !== "api") highlight.clear();
    if (shown) noteCursor(shown.tab, position.lineNumber);
  });
  editor.addAction({
    id: "fixpoint.format",
    label: "Format",
    keybindings: [monaco.KeyMod.Shift | monaco.KeyMod.Alt | monaco.KeyCode.KeyF],
    run: () => formatTab(activeTab()),
  });
  letTabOut(host, signal);
  showActiveTab();
  reveal(useWorkspace.getState().revealed);

  const stops = [
    () => editor.dispose(),
    // The tabs are reset before the models are, when other files are opened.
    useTabs.subscribe(() => queueMicrotask(showActiveTab)),
    useWorkspace.subscribe(({ revealed, files }, before) => {
      showActiveTab();
      if (revealed !== before.revealed) reveal(revealed);
      if (files !== before.files) refreshSchemas();
    }),
    useSession.subscribe(({ outline, findings, problem, reconcile, selection, files }, before) => {
      if (outline !== before.outline) {
        refreshLanguages();
        refreshSchemas();
      }
      const run = findings !== before.findings || problem !== before.problem || files !== before.files;
      if (run || reconcile !== before.reconcile || selection !== before.selection) annotate();
    }),
  ];
  signal.addEventListener("abort", () => {
    for (const stop of stops) stop();
  });
}
