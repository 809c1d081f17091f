import { withCommas } from "../../kube/numerals.ts";
import { outcomeOf } from "../../trace/outcome.ts";
import type { Happening, Reconcile } from "../../trace/trace.ts";
import { clock, count } from "../wording.ts";
import { triggerSentence } from "./triggers.ts";

export interface OutcomeLook {
  readonly mark: "done" | "pending" | "failed" | "gone" | "unknown";
  readonly label: string;
}

export function outcomeLook(reconcile: Reconcile): OutcomeLook {
  if (reconcile.unheard) return { mark: "unknown", label: "did not run" };
  if (reconcile.refused) return { mark: "failed", label: "did not run" };
  if (reconcile.incomplete !== undefined) return { mark: "unknown", label: "outcome not in the log" };
  const { status } = outcomeOf({ reconciles: [reconcile] });
  if (status === "failed") return { mark: "failed", label: "failed" };
  if (reconcile.composite === null) return { mark: "gone", label: "deleted" };
  if (status === "ready") return { mark: "done", label: reconcile.operation ? "succeeded" : "Ready" };
  return { mark: "pending", label: reconcile.operation ? "not finished" : "not Ready" };
}

/** What a chip says after its cause. It stands for `shown`, which is one of these like reconciles. */
export function chipNotes(shown: Reconcile, alike: readonly Reconcile[]): string[] {
  const [from, until] = [alike[0]?.at ?? 0, alike.at(-1)?.at ?? 0];
  const passes = shown.steps.flatMap((step) => step.passes);
  return [
    shown.at > from && `at ${clock(shown.at)}`,
    shown.end > shown.at && `blocked ${clock(shown.end - shown.at)}`,
    passes.some(({ cached }) => cached) && (passes.every(({ cached }) => cached) ? "cached" : "partly cached"),
    shown.deleted.length > 0 && `${shown.deleted.length} deleted`,
    alike.length > 1 && `${withCommas(alike.length)} times${until > from ? ` until ${clock(until)}` : ""}`,
  ].filter((note) => typeof note === "string");
}

export function chipTitle(reconcile: Reconcile): string {
  const { triggers, steps, controller } = reconcile;
  const passes = steps.reduce((sum, step) => sum + step.passes.length, 0);
  const facts = [
    passes > 0 && count(passes, "pass", "passes"),
    triggers.length > 0 && controller && (controller.wrote ? "wrote changes" : "wrote nothing"),
    outcomeLook(reconcile).label,
  ];
  const causes = triggers.slice(0, 5).map((trigger) => triggerSentence(reconcile, trigger));
  return [...causes, facts.filter(Boolean).join(", ")].join("\n");
}

/** Why nothing came of an event, if nothing did. */
export function eventNote({ type, index, woke, missed, refused, skipped }: Happening): string | undefined {
  if (refused !== undefined) return "refused";
  if (skipped !== undefined) return woke.length > 0 ? "partly skipped" : "skipped";
  if (woke.length > 0 || (type !== "apply" && type !== "delete" && type !== "provider")) return undefined;
  // An automatic provider outlives the XR in a teardown, which is no surprise.
  if (type === "provider" && index === undefined) return undefined;
  return missed ? "missed" : "woke nothing";
}
