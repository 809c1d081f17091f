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

/** The field that makes an edge says most. Other labels are long, and the line that they lead to shows them. */
function reasonOf({ type, label }: Edge): string {
  if (type === "reference") return shortened(label, 40);
  return type === "requires" || type === "value"
    ? `${EDGE_NAMES[type]} ${shortened(label.replace("status.atProvider.", ""), 40)}`
    : EDGE_NAMES[type];
}

/** What a resource comes after, and why. Each reason leads to its line. */
export function Dependencies({ edges }: { readonly edges: readonly Edge[] }): ReactNode {
  const sources = [...new Set(edges.map(({ from }) => from))];
  return (
    <span className="dependencies">
      {sources.slice(0, MOST_SHOWN).map((source) => (
        <span key={source.id}>
          {source.name}
          {edges
            .filter(({ from }) => from === source)
            .map((edge) => (
              <button
                key={edge.type}
                type="button"
                data-edge={edge.type}
                aria-label={describeEdge(edge)}
                title={describeEdge(edge)}
                onClick={() => revealEdge(edge)}
              >
                {reasonOf(edge)}
              </button>
            ))}
        </span>
      ))}
      {sources.length > MOST_SHOWN && <span>and {sources.length - MOST_SHOWN} more</span>}
    </span>
  );
}
