import type { Fix } from "../../../trace/finding.ts";
import { useSession } from "../../session/store.ts";
import { useWorkspace } from "../../workspace/store.ts";
import { diagnosticsOf } from "../diagnostics.ts";
import { type Document, documentOfModel } from "./documents.ts";
import { monaco } from "./monaco.ts";
import { rangeIn } from "./ranges.ts";

const SEVERITIES = {
  error: monaco.MarkerSeverity.Error,
  warning: monaco.MarkerSeverity.Warning,
  info: monaco.MarkerSeverity.Info,
} as const;

const APPLY_FIX = "fixpoint.applyFix";

/** Whether the newest run's positions and offsets still hold for a file. */
export function isCurrent(file: string): boolean {
  return useSession.getState().files?.get(file) === useWorkspace.getState().files.get(file);
}

export function showMarkers(document: Document): void {
  const markers = diagnosticsOf(useSession.getState()).flatMap(({ range: source, severity, message, code }) => {
    const range = rangeIn(document, source);
    if (!range) return [];
    const { startLineNumber: line, startColumn } = range;
    const endColumn = range.endLineNumber === line ? range.endColumn : document.model.getLineMaxColumn(line);
    return [
      {
        startLineNumber: line,
        startColumn,
        endLineNumber: line,
        endColumn,
        message,
        code,
        severity: SEVERITIES[severity],
      },
    ];
  });
  monaco.editor.setModelMarkers(document.model, "fixpoint", markers);
}

export function offerFixes(): void {
  const applies = ({ edits }: Fix): boolean => edits.every(({ file }) => isCurrent(file));
  monaco.editor.registerCommand(APPLY_FIX, (_, fix: Fix) => {
    if (applies(fix)) useWorkspace.getState().edit(fix.edits, fix.title);
  });
  monaco.languages.registerCodeActionProvider("*", {
    provideCodeActions(model, { startLineNumber, endLineNumber }) {
      const document = documentOfModel(model);
      const actions = diagnosticsOf(useSession.getState()).flatMap(({ range, fixes = [] }) => {
        const line = (document && rangeIn(document, range)?.startLineNumber) ?? 0;
        if (line < startLineNumber || line > endLineNumber) return [];
        return fixes.filter(applies).map((fix) => ({
          title: fix.title,
          kind: "quickfix",
          command: { id: APPLY_FIX, title: fix.title, arguments: [fix] },
        }));
      });
      return { actions, dispose() {} };
    },
  });
}
