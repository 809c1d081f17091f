import type { JsonObject, Path } from "../../kube/json.ts";
import type { SourceRange } from "../../kube/source.ts";

/** What a run made, and what each part waited for. It is derived from the trace. */
export interface Graph {
  readonly nodes: readonly Node[];
  readonly edges: readonly Edge[];
}

export interface Node {
  readonly id: string;
  readonly role: "xr" | "composed" | "required";
  /** Its name in its XR's desired state. An XR that nothing composed and a required object go by their own. */
  readonly name: string;
  /** Empty for one that was never rendered. */
  readonly kind: string;
  /** The XR that composed or required it. */
  readonly parent?: Node;
  /** An XR's reconciles, by their place in the trace. */
  readonly reconciles: readonly number[];
  readonly history: readonly Change[];
  /** As it last was. */
  readonly object?: JsonObject;
  readonly range?: SourceRange;
}

/** `future` is before anything is known of it, and `withheld` is when code has left it out for now. */
export type State = "future" | "withheld" | "unready" | "ready" | "failed" | "deleting" | "gone";

export interface Change {
  readonly reconcile: number;
  readonly at: number;
  readonly state: State;
  /** What a withheld resource awaits, as the code spells it, or what a failed one says. */
  readonly why?: string;
}

export type EdgeType = "reference" | "usage" | "guard" | "patch" | "sequence" | "value" | "composes" | "requires";

/** `to` depends on `from`. */
export interface Edge {
  readonly from: Node;
  readonly to: Node;
  readonly type: EdgeType;
  /** The field, guard, rule or key that makes it. */
  readonly label: string;
  readonly range?: SourceRange;
  /** Set when `range` is the whole of `to`'s definition: the field in it, or the guard around it, is the place. */
  readonly narrowTo?: Path | "guard";
  /** The Usage. */
  readonly via?: Node;
}

const FUTURE: Change = { reconcile: -1, at: 0, state: "future" };

/** How a node stood after a reconcile. */
export function stateAt({ history }: Node, reconcile: number): Change {
  return history.findLast((change) => change.reconcile <= reconcile) ?? FUTURE;
}

export const exists = ({ state }: Change): boolean => state !== "future" && state !== "withheld" && state !== "gone";

export function rootOf(node: Node): Node {
  return node.parent ? rootOf(node.parent) : node;
}
