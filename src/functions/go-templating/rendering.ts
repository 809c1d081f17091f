import type { Json, JsonObject, Path } from "../../kube/json.ts";
import type { Evaluator } from "../../languages/evaluator.ts";
import type { Moment } from "../../protocol/function.ts";
import { marshalJson } from "../sdk/go-value.ts";

// These types mirror those of wasm/template.

/** A place in the joined template. */
export interface Span {
  readonly line: number;
  readonly column?: number;
  readonly endLine?: number;
  readonly endColumn?: number;
}

/** Lines of the rendered text, the last included. */
export interface Lines {
  readonly first: number;
  readonly last: number;
}

/** A place that names a resource, and guards before it. Every path starts at the request. */
export interface Guarded {
  readonly name: string;
  readonly line: number;
  readonly guards: readonly {
    readonly text: string;
    readonly span: Span;
    readonly closed: boolean;
    readonly parts: readonly { readonly holds?: boolean; readonly reads: readonly Path[] }[];
  }[];
}

/** An action, and what the value that it prints is made from. */
export interface Printed {
  readonly text: string;
  readonly span: Span;
  readonly reads: readonly Path[];
}

export interface Job {
  readonly source: { readonly text: string; readonly left?: string; readonly right?: string };
  readonly options: readonly string[];
  readonly data: Json;
  /** The data's `extraResources` is its `requiredResources`, and is not sent a second time. */
  readonly aliased: boolean;
}

export interface Failure {
  readonly stage: "parse" | "options" | "execute" | "decode" | "annotations";
  readonly message: string;
  readonly cause?: string;
  readonly span?: Span;
  readonly pipeline?: string;
  readonly reads?: readonly Path[];
  readonly causes?: readonly Path[];
  readonly lines?: Lines;
  readonly annotation?: string;
}

export interface Rendering {
  readonly failure?: Failure;
  readonly text: string;
  /** The template's line for each line of the text, or 0 for a blank one. */
  readonly origins: readonly number[];
  readonly documents: readonly { readonly object: JsonObject; readonly lines: Lines }[];
  readonly reads: readonly {
    readonly name: string;
    readonly field: "resources" | "extraResources" | "either";
    readonly span: Span;
  }[];
  readonly withheld?: readonly Guarded[];
  /** The names that were printed inside a range, with those ranges. */
  readonly looped?: readonly Guarded[];
  readonly noValues?: readonly Printed[];
  /** The actions on the lines that printed a document of lookups. */
  readonly selectorValues?: readonly Printed[];
  readonly calls: readonly {
    readonly name: string;
    readonly depends: "moment" | "mapOrder" | "network";
    readonly span: Span;
  }[];
}

/**
 * `keys` and `values` come in random order upstream. They are sorted here when reversing them changes no document,
 * and are then not reported. Otherwise they are shuffled, so that the churn shows.
 */
export function render(evaluator: Evaluator, job: Job, moment: Moment): Rendering {
  const inOrder = (mapOrder: "sorted" | "reversed" | "shuffled"): Rendering => {
    evaluator.setMoment(moment);
    return evaluator.call<Rendering>("render", { ...job, seed: moment.seed, mapOrder });
  };
  const sorted = inOrder("sorted");
  const calls = sorted.calls.filter((call) => call.depends !== "mapOrder");
  if (calls.length === sorted.calls.length) return sorted;
  return sameDocuments(sorted, inOrder("reversed")) ? { ...sorted, calls } : inOrder("shuffled");
}

function sameDocuments(a: Rendering, b: Rendering): boolean {
  if (a.failure || b.failure) return a.failure?.stage === b.failure?.stage;
  if (a.text === b.text) return true;
  const objects = new Set(a.documents.map(({ object }) => marshalJson(object)));
  return (
    a.documents.length === b.documents.length && b.documents.every(({ object }) => objects.has(marshalJson(object)))
  );
}
