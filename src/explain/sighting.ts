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
const MOST_CONSIDERED = 100;

export function findingsFrom(code: FindingCode, sightings: Iterable<Sighting>): Finding[] {
  const firsts = new Map<string, Sighting>();
  for (const sighting of sightings) {
    const first = firsts.get(sighting.key);
    if (!first || (sighting.standing && !first.standing)) firsts.set(sighting.key, sighting);
  }
  const standingFirst = [...firsts.values()].sort((a, b) => Number(b.standing) - Number(a.standing));
  const findings: Finding[] = [];
  for (const { standing, claim } of standingFirst.slice(0, MOST_CONSIDERED)) {
    const claimed = claim();
    if (claimed) findings.push(findingOf(code, claimed, standing));
  }
  return bySeverity(findings).slice(0, MOST_OF_A_KIND);
}

function findingOf(code: FindingCode, { range, severity, message, fixes, ...rest }: Claim, standing: boolean): Finding {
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
export function once(claim: Claim): Sighting {
  return lasting(claim.message, () => claim);
}

/** The same, for one that takes some work to word or place. */
export function lasting(key: string, claim: Sighting["claim"]): Sighting {
  return { key, standing: true, claim };
}
