import type { SourceRange } from "../kube/source.ts";
import type { Finding, FindingCode } from "../trace/finding.ts";

export interface Claim extends Omit<Finding, "code" | "file" | "line" | "column"> {
  readonly range?: SourceRange;
}

/** One occurrence of a finding. A run has many of each, so the wording is left until it is known to be needed. */
export interface Sighting {
  /** Equal for occurrences of the same finding. */
  readonly key: string;
  /** False for a state that may pass. If no occurrence stands, the finding is only information. */
  readonly standing: boolean;
  claim(): Claim | undefined;
}

/** More of one kind than this say nothing new. */
const MOST_OF_A_KIND = 25;
const MOST_CONSIDERED = 200;

export function findingsFrom(code: FindingCode, sightings: Iterable<Sighting>): Finding[] {
  const firsts = new Map<string, Sighting>();
  for (const sighting of sightings) {
    const first = firsts.get(sighting.key);
    if (!first) firsts.set(sighting.key, sighting);
    else if (sighting.standing && !first.standing) firsts.set(sighting.key, { ...first, standing: true });
  }
  const standingFirst = [...firsts.values()].sort((a, b) => Number(b.standing) - Number(a.standing));
  const findings = standingFirst.slice(0, MOST_CONSIDERED).flatMap(({ standing, claim }): Finding[] => {
    const claimed = claim();
    if (!claimed) return [];
    const { range, severity, message, fixes, ...rest } = claimed;
    const passed = !standing && severity !== "info";
    return [
      {
        code,
        severity: passed ? "info" : severity,
        message: passed ? `${message} This was over by the last reconcile.` : message,
        ...(range && { file: range.file, line: range.line, column: range.column }),
        ...rest,
        ...(fixes?.length && { fixes }),
      },
    ];
  });
  return bySeverity(findings).slice(0, MOST_OF_A_KIND);
}

const RANK = { error: 0, warning: 1, info: 2 } as const;

export function bySeverity(findings: readonly Finding[]): Finding[] {
  return findings.toSorted((a, b) => RANK[a.severity] - RANK[b.severity]);
}

/** A finding about the files or about an event, which no later reconcile undoes. */
export function once(claim: Claim): Sighting {
  return { key: claim.message, standing: true, claim: () => claim };
}
