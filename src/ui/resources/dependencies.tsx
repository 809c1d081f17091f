import type { ReactNode } from "react";
import type { Edge, EdgeType } from "../../trace/graph/graph.ts";
import { shortened } from "../wording.ts";
import { revealEdge } from "./scene.ts";

export const EDGE_NAMES: Record<EdgeType, string> = {
  reference: "reference",
  usage: "Usage",
  guard: "guard",
  patch: "patch",
  sequence: "sequencer rule",
  value: "value",
  composes: "composed by",
  requires: "required as",
};

export function describeEdge({ from, to, type, label }: Edge): string {
  return `${to.name} after ${from.name}: ${EDGE_NAMES[type]} ${label}`.trimEnd();
}

export function EdgeSample({ type }: { readonly type: EdgeType }): ReactNode {
  return (
    <svg className="edge-sample" data-edge={type} width={18} height={8} aria-hidden>
      <path d="M0 4h18" />
    </svg>
  );
}

const MOST_SHOWN = 12;

/** What a resource comes after, and why. Each leads to its line. */
export function Dependencies({ edges }: { readonly edges: readonly Edge[] }): ReactNode {
  return (
    <span className="dependencies">
      {edges.slice(0, MOST_SHOWN).map((edge) => (
        <button
          key={`${edge.from.id} ${edge.type}`}
          type="button"
          title={describeEdge(edge)}
          onClick={() => revealEdge(edge)}
        >
          <EdgeSample type={edge.type} />
          {edge.from.name}{" "}
          <small>
            {EDGE_NAMES[edge.type]} {edge.type !== "usage" && shortened(edge.label, 40)}
          </small>
        </button>
      ))}
      {edges.length > MOST_SHOWN && <small>and {edges.length - MOST_SHOWN} more</small>}
    </span>
  );
}
