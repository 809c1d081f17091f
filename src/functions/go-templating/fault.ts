import type { SourceError } from "../../trace/notes.ts";

/** Ends a call with a Fatal result. The message is upstream's, and `note` is what the user's editor shows. */
export class TemplateFault extends Error {
  readonly note: SourceError;

  constructor(message: string, note: Partial<SourceError>) {
    super(message);
    this.note = { message, ...note };
  }
}
