import { FieldPathError } from "../../kube/field-path/syntax.ts";
import type { Path } from "../../kube/json.ts";
import type { Locator } from "../../kube/source.ts";
import type { Answer } from "../../protocol/function.ts";
import type { RunFunctionResponse } from "../../protocol/messages.ts";
import type { Notes, SourceError } from "../../trace/notes.ts";
import { MergeError } from "./merge.ts";
import { crashed, fatal } from "./response.ts";

/** `missing` is a field path that found nothing, which a policy may forgive. `crash` is a panic upstream. */
type FaultKind = "error" | "missing" | "crash";

/** What the debugger is told beside the message. `advice` is a sentence that follows it. */
export type FaultDetails = Pick<SourceError, "causes" | "cure"> & { readonly advice?: string };

/** An error in upstream's words, and the part of the step's input that caused it. */
export class Fault extends Error {
  readonly path: Path;
  readonly kind: FaultKind;
  readonly details: FaultDetails;

  constructor(message: string, path: Path = [], kind: FaultKind = "error", details: FaultDetails = {}) {
    super(message);
    this.path = path;
    this.kind = kind;
    this.details = details;
  }

  explained(details: FaultDetails): Fault {
    return new Fault(this.message, this.path, this.kind, { ...this.details, ...details });
  }

  /** Go's `errors.Wrap`, one level further out in the input. An empty context adds nothing to the message. */
  wrapped(context: string, path: Path = []): Fault {
    const message = context === "" || this.kind === "crash" ? this.message : `${context}: ${this.message}`;
    return new Fault(message, [...path, ...this.path], this.kind, this.details);
  }
}

/** Rethrows anything that is not the user's doing. */
export function faultOf(error: unknown): Fault {
  if (error instanceof Fault) return error;
  if (error instanceof FieldPathError) return new Fault(error.message, [], error.missing ? "missing" : "error");
  if (error instanceof MergeError) return new Fault(error.message);
  throw error;
}

export function within<T>(context: string, path: Path, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw faultOf(error).wrapped(context, path);
  }
}

/** A field that upstream dereferences without checking that it is there. */
export function dereference<T>(value: T | undefined, path: Path): T {
  if (value !== undefined) return value;
  throw new Fault(`The function crashes with a nil pointer dereference when ${path.at(-1)} is missing`, path, "crash");
}

/** Ends a call on a Fault, with a note that points at its cause. */
export function failed(response: RunFunctionResponse, error: unknown, input: Locator, notes: Notes): Answer<Notes> {
  const { message, path, kind, details } = faultOf(error);
  const { advice, ...typed } = details;
  const note = { message: advice ? `${message}. ${advice}` : message, range: input.locate(path), ...typed };
  const withError = { ...notes, errors: [note] };
  return kind === "crash" ? crashed(withError) : fatal(response, message, withError);
}
