import type { Finding, FindingCode } from "../trace/finding.ts";
import type { Trace } from "../trace/trace.ts";
import type { Evidence } from "./evidence.ts";
import { claimProblems } from "./findings/claims.ts";
import { converted } from "./findings/converted.ts";
import { cuefnTwoPass } from "./findings/cuefn-two-pass.ts";
import { endlessNesting } from "./findings/endless-nesting.ts";
import { ignoredInput } from "./findings/ignored-input.ts";
import { invalid } from "./findings/invalid.ts";
import { leftover } from "./findings/leftover.ts";
import { misreadNumber } from "./findings/misread-number.ts";
import { missingCapability } from "./findings/missing-capability.ts";
import { misspeltSelector } from "./findings/misspelt-selector.ts";
import { nearMiss } from "./findings/near-miss.ts";
import { needsRbac } from "./findings/needs-rbac.ts";
import { neverRequested } from "./findings/never-requested.ts";
import { notReady } from "./findings/not-ready.ts";
import { notWatched } from "./findings/not-watched.ts";
import { operationProblems } from "./findings/operations.ts";
import { orderDependent } from "./findings/order-dependent.ts";
import { overwritten } from "./findings/overwritten.ts";
import { readyTooEarly } from "./findings/ready-too-early.ts";
import { reordered } from "./findings/reordered.ts";
import { skippedEvent } from "./findings/skipped-event.ts";
import { skippedPatch } from "./findings/skipped-patch.ts";
import { sourceError } from "./findings/source-error.ts";
import { stuck } from "./findings/stuck.ts";
import { unexplainedFailure } from "./findings/unexplained-failure.ts";
import { unnamedResource } from "./findings/unnamed-resource.ts";
import { unresolvedReference } from "./findings/unresolved-reference.ts";
import { unstableRequirements } from "./findings/unstable-requirements.ts";
import { blockedDeletions, usageProblems } from "./findings/usages.ts";
import { versionDiffers } from "./findings/version-differs.ts";
import { willDelete } from "./findings/will-delete.ts";
import { withheld } from "./findings/withheld.ts";
import { guardsOf } from "./guards.ts";
import { bySeverity, findingsFrom, type Occurrence } from "./occurrence.ts";
import type { Probe } from "./probe.ts";

/** Within a severity, findings keep this order: causes before their effects. */
const FINDERS: readonly (readonly [FindingCode, (evidence: Evidence) => Iterable<Occurrence>])[] = [
  ["endless-nesting", endlessNesting],
  ["stuck", stuck],
  ["unnamed-resource", unnamedResource],
  ["source-error", sourceError],
  ["unstable-requirements", unstableRequirements],
  ["invalid", invalid],
  ["claim-problem", claimProblems],
  ["operation-problem", operationProblems],
  ["usage-problem", usageProblems],
  ["blocked-deletion", blockedDeletions],
  ["missing-capability", missingCapability],
  ["misspelt-selector", misspeltSelector],
  ["near-miss", nearMiss],
  ["never-requested", neverRequested],
  ["ignored-input", ignoredInput],
  ["misread-number", misreadNumber],
  ["overwritten", overwritten],
  ["will-delete", willDelete],
  ["leftover", leftover],
  ["not-watched", notWatched],
  ["unresolved-reference", unresolvedReference],
  ["withheld", withheld],
  ["not-ready", notReady],
  ["ready-too-early", readyTooEarly],
  ["skipped-patch", skippedPatch],
  ["skipped-event", skippedEvent],
  ["order-dependent", orderDependent],
  ["needs-rbac", needsRbac],
  ["converted", converted],
  ["version-differs", versionDiffers],
];

/** What the trace shows by itself. */
export function explain(evidence: Evidence): Finding[] {
  const found = FINDERS.flatMap(([code, find]) => findingsFrom(code, find(evidence)));
  return bySeverity([...findingsFrom("invalid", unexplainedFailure(evidence, found)), ...found]);
}

/** Adds what takes a re-run to find out. */
export async function explainFurther(
  evidence: Evidence,
  known: readonly Finding[],
  probe: Probe,
  withGuards: boolean,
): Promise<Pick<Trace, "findings" | "cuefnRender" | "providers">> {
  const { verdicts, occurrences } = await cuefnTwoPass(evidence, probe);
  const further = [
    ...findingsFrom("cuefn-two-pass", occurrences),
    ...findingsFrom("order-dependent", await reordered(evidence, probe)),
  ];
  const { providers } = evidence.trace;
  const guards = providers && withGuards ? await guardsOf(evidence, probe) : [];
  return {
    ...(providers && guards.length > 0 && { providers: { ...providers, guards } }),
    findings: further.length > 0 ? bySeverity([...known, ...further]) : known,
    ...(verdicts.length > 0 && { cuefnRender: verdicts }),
  };
}
