import { conditionOf, conditionsOf } from "../../kube/conditions.ts";
import { formatDuration } from "../../kube/duration.ts";
import { displayName, identityOf } from "../../kube/identity.ts";
import type { Finding } from "../../trace/finding.ts";
import { outputsOf } from "../../trace/operations.ts";
import { foldingKey } from "../../trace/summarize.ts";
import type { ClaimState, Reconcile, Trace } from "../../trace/trace.ts";
import { columns } from "./columns.ts";
import { orderLines } from "./order-text.ts";
import { type Style, styled } from "./output.ts";
import { passTable } from "./pass-table.ts";
import { teardownLines } from "./teardown-text.ts";

const SEVERITY_STYLES: Record<Finding["severity"], Style> = { error: "red", warning: "yellow", info: "cyan" };

function indent(text: string, spaces: number): string {
  return text.replaceAll(/^(?=.)/gm, " ".repeat(spaces));
}

function heading({ at, xr, xrKind, triggers }: Reconcile, index: number): string {
  const causes = triggers.map(({ reason, object }) => (object ? `${reason} of ${object}` : reason)).join(", ");
  return `Reconcile ${index + 1} at ${formatDuration(at)} · ${xrKind.kind} ${xr} · ${causes}`;
}

function outcome(reconcile: Reconcile): string {
  const { error, composite, composed, deleted, incomplete, operation, applied = {}, unchecked } = reconcile;
  if (incomplete !== undefined) return styled(`? The log is incomplete: ${incomplete}`, "yellow");
  if (error !== undefined) return styled(`✗ ${error}`, "red");
  if (composite === null) return styled("✓ The XR is gone", "green");
  const count = Object.keys(composed).length;
  const ready = conditionOf(composite, "Ready");
  const invalid = Object.values(applied).filter((each) => each === "invalid").length;
  const parts = [
    `${count} resource${count === 1 ? "" : "s"}`,
    unchecked && `${unchecked.length} unchecked`,
    invalid > 0 && `${invalid} invalid`,
    deleted.length > 0 && `deleted ${deleted.join(", ")}`,
    operation && "Succeeded",
    ready && `Ready=${ready.status}${ready.message ? ` (${ready.message})` : ""}`,
  ];
  const text = parts.filter(Boolean).join(" · ");
  return invalid > 0 ? styled(`! ${text}`, "yellow") : styled(`✓ ${text}`, "green");
}

function* reconcileLines(reconcile: Reconcile, width: number): Generator<string> {
  for (const step of reconcile.steps) {
    const answeredBy = step.passes.at(-1)?.notes?.answeredBy;
    yield `  ${styled(`Step ${step.name}`, "bold")} ${styled(`· ${step.builtIn ?? step.functionRef}${answeredBy ? ` (${answeredBy})` : ""}`, "dim")}`;
    if (step.passes.length > 0) yield* columns(passTable(step), width - 4).map((line) => `    ${line}`);
    for (const [index, { notes }] of step.passes.entries()) {
      if (notes?.printed)
        yield indent(styled(`Printed in pass ${index + 1}:\n${indent(notes.printed.trimEnd(), 2)}`, "dim"), 4);
    }
  }
  for (const name of reconcile.notRun ?? []) yield styled(`  Step ${name} · not run`, "dim");
  for (const { type, message } of reconcile.events) {
    if (type === "Warning" && !message.includes(reconcile.error ?? "\0"))
      yield indent(styled(`! ${message}`, "yellow"), 2);
  }
  for (const { step, output } of outputsOf(reconcile)) yield styled(`  Output of ${step}: ${JSON.stringify(output)}`);
  yield indent(outcome(reconcile), 2);
  if (reconcile.claim) yield styled(`  ${claimLine(reconcile.claim)}`, "dim");
}

function claimLine({ object, secret }: ClaimState): string {
  if (object === null) return "The claim is gone";
  const conditions = conditionsOf(object).map(
    ({ type, status, reason }) => `${type}=${status}${status === "True" ? "" : ` (${reason})`}`,
  );
  const connection = secret ? [`Secret ${secret.name} (${secret.keys.join(", ") || "empty"})`] : [];
  return [`Claim ${displayName(identityOf(object))}`, ...conditions, ...connection].join(" · ");
}

function* findingLines({ code, severity, message, file, line, candidates = [], snippet }: Finding): Generator<string> {
  const place = file === undefined ? "" : `${file}${line === undefined ? "" : `:${line}`}: `;
  yield `${styled(place, "bold")}${styled(severity, SEVERITY_STYLES[severity])} ${styled(`[${code}]`, "dim")} ${styled(message)}`;
  for (const { object, differs } of candidates) yield styled(`    ${object}: ${differs}`, "dim");
  if (snippet) yield indent(styled(snippet.trimEnd(), "dim"), 4);
}

/** The trace for a terminal, a line at a time. A reconcile that went as its XR's last one did takes a single line. */
export function* traceLines(trace: Trace, width: number): Generator<string> {
  yield styled(`Crossplane ${trace.crossplane} · ${trace.world} world`, "dim");
  const happenings = (trace.timeline ?? []).filter(({ type }) => type !== "teardown").reverse();
  const lastShapes = new Map<string, string | undefined>();
  function* happeningsUntil(time: number): Generator<string> {
    for (let next = happenings.at(-1); next && next.at <= time; next = happenings.at(-1)) {
      yield `\n${styled(`At ${formatDuration(next.at)}: ${next.summary}${next.missed ? " (missed by every watch)" : ""}`, "cyan")}`;
      if (next.refused) yield styled(`  ${next.refused}`, "yellow");
      happenings.pop();
      lastShapes.clear();
    }
  }

  for (const [index, reconcile] of trace.reconciles.entries()) {
    yield* happeningsUntil(reconcile.at);
    const lane = `${reconcile.xrKind.kind} ${reconcile.xr}`;
    const shape = `${foldingKey(reconcile)} ${reconcile.claim && claimLine(reconcile.claim)}`;
    if (reconcile.unheard) yield styled(`The resources of ${lane} changed, and nothing woke it`, "dim");
    else if (lastShapes.get(lane) === shape)
      yield styled(`${heading(reconcile, index)} · as many passes, same outcome`, "dim");
    else {
      yield `\n${styled(heading(reconcile, index), "bold")}`;
      yield* reconcileLines(reconcile, width);
    }
    lastShapes.set(lane, shape);
  }
  yield* happeningsUntil(Number.POSITIVE_INFINITY);
  yield* orderLines(trace, width);
  yield* teardownLines(trace);

  if (trace.assumptions?.length) yield "";
  for (const assumption of trace.assumptions ?? []) yield styled(`Assumed: ${assumption}`, "dim");
  if (trace.findings.length > 0) yield "";
  for (const finding of trace.findings) yield* findingLines(finding);
  if (trace.cutShort) yield `\n${styled(`Cut short: ${trace.cutShort.limit}`, "red")}`;
}
