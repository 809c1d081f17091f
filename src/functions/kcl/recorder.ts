import type { Evaluation } from "./documents.ts";
import type { RecordedCall, RecordedStep } from "./recording-format.ts";

/**
 * Keeps what the engine gave in a run, for a reader who has no engine. The function's own logic runs again there, so
 * its notes and findings need not be kept.
 */
export class KclRecorder {
  readonly #steps = new Map<string, RecordedStep & { readonly calls: Map<string, RecordedCall> }>();
  readonly #documents = new Map<string, number>();

  add(step: RecordedStep, params: string, { documents, variables: _, ...rest }: Evaluation): void {
    const recorded = this.#steps.get(step.step) ?? { ...step, calls: new Map() };
    this.#steps.set(step.step, recorded);
    const places = documents.map((document) => {
      const text = JSON.stringify(document);
      if (!this.#documents.has(text)) this.#documents.set(text, this.#documents.size);
      return this.#documents.get(text) ?? 0;
    });
    recorded.calls.set(params, { params, documents: places, ...rest });
  }

  /** Undefined if no KCL ran. */
  text(): string | undefined {
    if (this.#steps.size === 0) return undefined;
    const steps = [...this.#steps.values()].map((step) => JSON.stringify({ ...step, calls: [...step.calls.values()] }));
    return `{"version":1,"steps":[\n${steps.join(",\n")}\n],"documents":[\n${[...this.#documents.keys()].join(",\n")}\n]}\n`;
  }
}
