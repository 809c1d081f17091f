import { withCommas } from "../../kube/numerals.ts";
import type { CheckRow } from "../examples/check.ts";
import { type Style, styled } from "./output.ts";

const STATUSES: Readonly<Record<CheckRow["status"], { mark: string; says: string; style: Style }>> = {
  ready: { mark: "✓", says: "ready", style: "green" },
  "not-ready": { mark: "…", says: "not ready", style: "yellow" },
  failed: { mark: "✗", says: "failed", style: "red" },
  "cannot-run": { mark: "✗", says: "cannot run", style: "red" },
};

const MOST_NAMED = 3;
const WIDEST_NAME = 80;

function counted(count: number, noun: string): string {
  return `${withCommas(count)} ${noun}${count === 1 ? "" : "s"}`;
}

function severities({ findings }: Pick<CheckRow, "findings">): string[] {
  return (["error", "warning"] as const).flatMap((severity) => {
    const { length } = findings.filter((finding) => finding.severity === severity);
    return length > 0 ? [counted(length, severity)] : [];
  });
}

function hasError({ findings }: CheckRow): boolean {
  return findings.some(({ severity }) => severity === "error");
}

/** The whole message follows the list. */
function reasonOf({ message }: CheckRow): string {
  return message.split(/\n|\. (?=[A-Z])/)[0] ?? "";
}

function rowLine(row: CheckRow, width: number): string {
  const { says, ...look } = STATUSES[row.status];
  const { mark, style } = hasError(row) ? STATUSES.failed : look;
  const unchecked = row.unchecked > 0 ? [`${withCommas(row.unchecked)} unchecked`] : [];
  const converted = row.findings.some(({ code }) => code === "converted") ? ["converted from Resources mode"] : [];
  const counts = [counted(row.resources, "resource"), ...unchecked, ...severities(row), ...converted].join(", ");
  const detail = row.status === "cannot-run" ? reasonOf(row) : counts;
  return `${styled(`${mark} ${says.padEnd(10)}`, style)}  ${styled(row.id.padEnd(width))}  ${styled(detail, "dim")}`;
}

/** What several examples have in common is said once. */
function* findingLines(rows: readonly CheckRow[]): Generator<string> {
  const said = new Map<string, { severity: "error" | "warning"; place: string; message: string; ids: Set<string> }>();
  const say = (id: string, severity: "error" | "warning", place: string, message: string): void => {
    const key = `${severity} ${place}${message}`;
    said.set(key, { severity, place, message, ids: (said.get(key)?.ids ?? new Set<string>()).add(id) });
  };
  for (const row of rows) {
    for (const { severity, file, line, message } of row.findings)
      if (severity !== "info") say(row.id, severity, file ? `${file}:${line}: ` : "", message);
    const [, place = "", message = ""] = /^(.+?:\d+: )?(.*)$/s.exec(row.message) ?? [];
    if (row.status === "cannot-run") say(row.id, "error", place, message);
    else if (row.status !== "ready" && !hasError(row))
      say(row.id, row.status === "failed" ? "error" : "warning", `${row.xr}:${row.line}: `, row.message);
  }
  const all = [...said.values()].sort((a, b) => Number(a.severity !== "error") - Number(b.severity !== "error"));
  for (const { severity, place, message, ids } of all) {
    const more = ids.size > MOST_NAMED ? ` and ${withCommas(ids.size - MOST_NAMED)} more` : "";
    yield "";
    yield `${styled(place, "bold")}${styled(severity, severity === "error" ? "red" : "yellow")}: ${styled(message.replaceAll("\n", "\n  "))}`;
    if (rows.length > 1) yield styled(`  in ${[...ids].slice(0, MOST_NAMED).join(", ")}${more}`, "dim");
  }
}

export function* checkLines(rows: readonly CheckRow[]): Generator<string> {
  const width = Math.min(
    WIDEST_NAME,
    rows.reduce((most, { id }) => Math.max(most, id.length), 0),
  );
  for (const row of rows) yield rowLine(row, width);
  yield* findingLines(rows);
  const totals = Object.entries(STATUSES).flatMap(([status, { says }]) => {
    const { length } = rows.filter((row) => row.status === status);
    return length > 0 ? [`${withCommas(length)} ${says}`] : [];
  });
  const findings = severities({ findings: rows.flatMap((row) => row.findings) });
  yield "";
  yield `${counted(rows.length, "example")}: ${totals.join(", ")}${findings.length > 0 ? `; ${findings.join(", ")}` : ""}`;
}
