import type { Path } from "../../kube/json.ts";
import type { Body, Diagnostic, HclRange, Outcome } from "./language/messages.ts";

export interface Fault extends Diagnostic {
  /** Where to point the user, when upstream's diagnostic has no subject or a less useful one. */
  readonly at?: HclRange | undefined;
  /** What to tell the user first, when upstream's message buries the cause. */
  readonly explanation?: string;
  /** The values that are missing, and the composed resource that `self` is about. */
  readonly causes?: { readonly paths: readonly Path[] | undefined; readonly self?: string };
}

/** None if some other error has a part in it, since their coming would then cure nothing. */
export function missingPaths({ missing = [] }: Outcome): Path[] {
  return missing.some(({ problem }) => problem !== undefined)
    ? []
    : missing.flatMap(({ path }) => (path ? [path] : []));
}

/**
 * Ends a call. `syntax` and `evaluation` print as HCL diagnostics, `merge` and `input` as plain errors, and `panic` is
 * where upstream's process dies.
 */
export class Failure extends Error {
  readonly faults: readonly Fault[];
  readonly kind: "input" | "syntax" | "evaluation" | "merge" | "panic";

  constructor(faults: readonly Fault[], kind: Failure["kind"] = "evaluation") {
    super(faults[0]?.summary);
    this.faults = faults;
    this.kind = kind;
  }
}

export function fault(summary: string, subject: HclRange | undefined, detail = ""): Fault {
  return { summary, detail, subject };
}

/** A fault to which upstream gives no range. */
export function placeless(summary: string, at: HclRange | undefined): Fault {
  return { summary, detail: "", at };
}

export function fail(summary: string, subject: HclRange | undefined, detail = ""): never {
  throw new Failure([fault(summary, subject, detail)]);
}

export function failOn(faults: readonly Fault[] | undefined): void {
  if (faults?.length) throw new Failure(faults);
}

export function checkGrammar(body: Body): void {
  failOn(body.violations);
}

export function panic(cause: string, at: HclRange | undefined): never {
  throw new Failure([placeless(`function-hcl crashes here: ${cause}`, at)], "panic");
}

/** The value, if its type is string. Upstream reads it without asking whether it is null or unknown. */
export function stringOf(outcome: Outcome, at: HclRange): string | undefined {
  if (outcome.type !== "string") return undefined;
  if (typeof outcome.value === "string") return outcome.value;
  return panic(`this string is ${outcome.unknown ? "not known yet" : "null"}`, at);
}

export function printDiagnostic({ subject, summary, detail }: Diagnostic): string {
  return `${subject ?? "<nil>"}: ${summary}; ${detail}`;
}

export function printDiagnostics(diagnostics: readonly Diagnostic[]): string {
  const first = diagnostics.slice(0, 1).map(printDiagnostic).join("");
  return diagnostics.length > 1 ? `${first}, and ${diagnostics.length - 1} other diagnostic(s)` : first;
}
