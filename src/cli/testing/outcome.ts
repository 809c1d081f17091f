import { structuredPatch } from "diff";
import type { Files } from "../../kube/source.ts";
import { type Style, styled } from "../terminal/output.ts";

/** What became of one case. SEED is a first expectation written for a case that had none, which someone must read. */
export interface Outcome {
  readonly name: string;
  readonly status: "PASS" | "FAIL" | "SEED" | "UPDATE";
  /** Why it failed. */
  readonly detail?: string;
  /** Files to write, by their path in the case's folder. */
  readonly writes?: Files;
  /** An expectation that no longer applies. */
  readonly removes?: string;
}

const STYLES: Record<Outcome["status"], Style> = { PASS: "green", FAIL: "red", SEED: "yellow", UPDATE: "yellow" };
const LINE_STYLES = new Map<string, Style>([
  ["+", "green"],
  ["-", "red"],
  ["@", "cyan"],
]);

export function outcomeText({ name, status, detail }: Outcome): string {
  const lines = detail?.trimEnd().split("\n") ?? [];
  const details = lines.map((line) => `    ${styled(line, LINE_STYLES.get(line.charAt(0)))}\n`);
  return `${styled(status, STYLES[status])} ${styled(name)}\n${details.join("")}`;
}

export function diffText(file: string, want: string, got: string): string {
  const { hunks } = structuredPatch(file, file, want, got, undefined, undefined, { context: 3 });
  return [
    `- ${file}`,
    "+ what it renders now",
    ...hunks.flatMap(({ oldStart, lines }) => [`@ line ${oldStart}`, ...lines]),
  ].join("\n");
}
