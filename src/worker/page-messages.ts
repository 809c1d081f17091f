import type { Files } from "../kube/source.ts";
import type { Overrides } from "../scenario/scenario.ts";
import type { Reconcile, Trace } from "../trace/trace.ts";
import type { Rendered, RunUpdate } from "./engine.ts";

/** Where `fixpoint serve` relays calls to functions, and their names. The page never learns an address. */
export interface Relay {
  readonly url: string;
  readonly names: readonly string[];
}

export type Query =
  | { readonly about: "reconcile"; readonly run: number; readonly index: number }
  | { readonly about: "trace" | "recordings"; readonly run: number }
  | { readonly about: "render"; readonly files: Files };

export interface Answers {
  readonly reconcile?: Reconcile;
  readonly trace?: Trace;
  readonly recordings?: Files;
  readonly render?: Rendered;
}

export type FromPage =
  | { readonly type: "relay"; readonly relay: Relay }
  | { readonly type: "run"; readonly run: number; readonly files: Files; readonly overrides: Overrides }
  | { readonly type: "stop" }
  | { readonly type: "query"; readonly id: number; readonly query: Query };

export type ToPage =
  | { readonly type: "update"; readonly update: RunUpdate }
  | { readonly type: "answer"; readonly id: number; readonly answers: Answers };
