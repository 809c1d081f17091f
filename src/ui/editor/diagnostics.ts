import type { SourceRange } from "../../kube/source.ts";
import type { Finding } from "../../trace/finding.ts";
import type { Session } from "../session/store.ts";

/** A problem or finding that has a place in a file. */
export interface Diagnostic extends Pick<Finding, "severity" | "message" | "fixes"> {
  readonly code?: string;
  readonly range: SourceRange;
}

export function diagnosticsOf({ problem, findings }: Pick<Session, "problem" | "findings">): Diagnostic[] {
  const placed = findings.flatMap(({ file, line, column, severity, message, fixes, code }) =>
    file === undefined ? [] : [{ severity, message, fixes, code, range: { file, line: line ?? 1, column } }],
  );
  const range = problem?.range;
  const repeated = placed.some(
    (other) => other.severity === "error" && other.range.file === range?.file && other.range.line === range.line,
  );
  return problem && range && !repeated ? [{ severity: "error", message: problem.message, range }, ...placed] : placed;
}
