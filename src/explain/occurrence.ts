import type { SourceRange } from "../kube/source.ts";
import type { Finding, FindingCode } from "../trace/finding.ts";

export interface Report extends Omit<Finding, "code" | "file" | "line" | "column"> {
  readonly range?: SourceRange;
}

/** One occurrence of a finding. A run has many of each, so the wording is left until it is known to be needed. */
export interface Occurrence {
  /** Equal for occurrences of the same finding. */
  readonly key: string;
  /** False for a state that may pass. If no occurrence stands, the finding is only information. */
  readonly standing: boolean;
  report(): Report | undefined;
}

/** More of one kind than this say nothing new. */
const MOST_OF_A_KIND = 25;
const MOST_CONSIDERED = 100;

export function findingsFrom(code: FindingCode, occurrences: Iterable<Occurrence>): Finding[] {
  const firsts = new Map<string, Occurrence>();
  for (const occurrence of occurrences) {
    const first = firsts.get(occurrence.key);
    if (!first || (occurrence.standing && !first.standing)) firsts.set(occurrence.key, occurrence);
  }
  const standingFirst = [...firsts.values()].sort((a, b) => Number(b.standing) - Number(a.standing));
  const findings: Finding[] = [];
  for (const { standing, report } of standingFirst.slice(0, MOST_CONSIDERED)) {
    const reported = report();
    if (reported) findings.push(findingOf(code, reported, standing));
  }
  return bySeverity(findings).slice(0, MOST_OF_A_KIND);
}

function findingOf(
  code: FindingCode,
  { range, severity, message, fixes, ...rest }: Report,
  standing: boolean,
): Finding {
  return {
    code,
    severity: standing ? severity : "info",
    message: standing ? message : `${message} This was over by the last reconcile.`,
    ...(range && { file: range.file, line: range.line, column: range.column }),
    ...rest,
    ...(standing && fixes?.length && { fixes }),
  };
}

const RANK = { error: 0, warning: 1, info: 2 } as const;

export function bySeverity(findings: readonly Finding[]): Finding[] {
  return findings.toSorted((a, b) => RANK[a.severity] - RANK[b.severity]);
}

/** A finding about the files or about an event, which no later reconcile undoes. */
export function once(report: Report): Occurrence {
  return lasting(report.message, () => report);
}

/** The same, for one that takes some work to word or place. */
export function lasting(key: string, report: Occurrence["report"]): Occurrence {
  return { key, standing: true, report };
}
