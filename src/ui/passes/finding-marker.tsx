import type { ReactNode } from "react";
import type { Finding } from "../../trace/finding.ts";
import { bySeverity, SEVERITIES } from "../findings/severity.ts";
import { ToneIcon } from "../primitives/notice.tsx";

export function FindingMarker({ findings }: { readonly findings: readonly Finding[] }): ReactNode {
  const [worst] = bySeverity(findings);
  if (!worst) return null;
  const { tone, label } = SEVERITIES[worst.severity];
  return (
    <span className="finding-marker" title={findings.map(({ message }) => message).join("\n\n")}>
      <ToneIcon tone={tone} label={`${label}: ${worst.code}`} />
    </span>
  );
}
