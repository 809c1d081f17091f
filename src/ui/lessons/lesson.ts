import type { JsonObject } from "../../kube/json.ts";

export interface Span {
  readonly type: "text" | "code" | "strong";
  readonly text: string;
}

/** An `aside` says where upstream's documentation differs from what Crossplane does. */
export type Block =
  | { readonly type: "paragraph" | "aside"; readonly spans: readonly Span[] }
  | { readonly type: "listing"; readonly text: string };

/** One part of the task: a sentence, and a pattern that the trace has to match. */
export interface Check {
  readonly says: readonly Block[];
  readonly pattern: JsonObject;
  /** Texts to replace in the lesson's inputs, for a run of its own that a written-out answer fails. */
  readonly vary?: Readonly<Record<string, string>>;
}

export interface Lesson {
  readonly id: string;
  readonly title: string;
  readonly summary: string;
  readonly prose: readonly Block[];
  readonly task: readonly Block[];
  readonly hint: readonly Block[];
  /** What to notice once the task is done. */
  readonly solution: readonly Block[];
  readonly checks: readonly Check[];
  /** The file that the editor shows first. */
  readonly open: string;
  readonly start: Readonly<Record<string, string>>;
  /** All of the files, with the task done. */
  readonly solved: Readonly<Record<string, string>>;
}
