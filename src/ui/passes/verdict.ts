import type { Pass, Step, Verdict } from "../../trace/trace.ts";
import type { Tone } from "../primitives/badge.tsx";
import { listed } from "../wording.ts";
import { sectionsOf } from "./sections.ts";

const STOPS: Record<Exclude<Verdict, "requirements-changed">, string> = {
  "no-requirements": "It requires nothing, so one pass is enough.",
  "same-requirements": "Same requirements as the pass before, so the loop stops.",
  "already-delivered": "It already has everything it requires, so the loop stops.",
  "too-many-passes": "The requirements still changed on the sixth call, so Crossplane gives up.",
  fatal: "A fatal result ends the pipeline. Nothing is applied.",
  "call-failed": "The call failed, which ends the pipeline. Nothing is applied.",
  "fetch-failed": "A requirement could not be fetched, which ends the pipeline.",
  cached: "The response cache answered, so the function was not called.",
  "not-logged": "The log has no response to this request.",
};

/** Why the loop went on or stopped after a pass. */
export function verdictSentence(step: Step, index: number): string {
  const pass = step.passes[index];
  if (!pass) return "";
  if (pass.verdict !== "requirements-changed") return STOPS[pass.verdict];
  const histories = sectionsOf(step).find(({ reader }) => reader.row === "requirements")?.histories ?? [];
  const moved = histories.filter(({ entries }) => (entries[index]?.change ?? "same") !== "same").map(({ key }) => key);
  if (moved.length === 0) return "An empty set of requirements is not the same as none, so Crossplane calls again.";
  if (index > 0) return `The requirements changed (${listed(moved, 2)}), so Crossplane calls again.`;
  if (pass.fetched.length === 0) return "It has requirements, so Crossplane calls again, though it fetched nothing.";
  return `It requires ${listed(moved, 2)}, so Crossplane fetches ${moved.length === 1 ? "that" : "those"} and calls again.`;
}

export function passBadge(pass: Pass): { readonly label: string; readonly tone: Tone } {
  if (pass.verdict === "not-logged") return { label: "not in the log", tone: "neutral" };
  if (pass.verdict === "fatal") return { label: "fatal", tone: "bad" };
  if (pass.verdict === "too-many-passes") return { label: "unstable", tone: "bad" };
  if (pass.verdict === "call-failed" || pass.verdict === "fetch-failed") return { label: "failed", tone: "bad" };
  return pass.discarded ? { label: "discarded", tone: "neutral" } : { label: "final", tone: "good" };
}
