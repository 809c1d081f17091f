import type { Finding } from "../../trace/finding.ts";
import type { Tone } from "../primitives/badge.tsx";

export const SEVERITIES: Record<Finding["severity"], { label: string; tone: Tone; rank: number }> = {
  error: { label: "Error", tone: "bad", rank: 0 },
  warning: { label: "Warning", tone: "warn", rank: 1 },
  info: { label: "Note", tone: "accent", rank: 2 },
};

export function bySeverity(findings: readonly Finding[]): Finding[] {
  return findings.toSorted((a, b) => SEVERITIES[a.severity].rank - SEVERITIES[b.severity].rank);
}
