import type { ReactNode } from "react";
import type { Link } from "../../trace/graph/order.ts";
import { describeEdge } from "./dependencies.tsx";
import type { Layout } from "./layout.ts";
import { revealEdge, type Scene } from "./scene.ts";

/** The list has the same edges as buttons, so the drawing is hidden from screen readers. */
export function GraphLinks({ scene, layout }: { readonly scene: Scene; readonly layout: Layout }): ReactNode {
  const { selected, order } = scene;
  const isLit = ({ edges }: Link): boolean =>
    edges.some(
      ({ from, to, via, type }) =>
        (from === selected && type !== "composes") || to === selected || (via && via === selected),
    );
  const drawn = new Map<string, Link>();
  for (const link of [...order.links.filter((each) => !isLit(each)), ...order.links.filter(isLit)]) {
    const path = layout.paths.get(link);
    if (path) drawn.delete(path);
    if (path) drawn.set(path, link);
  }
  return (
    <svg className="graph-links" width={layout.width} height={layout.height} aria-hidden>
      {layout.frames.map(({ x, y, width, height }) => (
        <rect key={`${x} ${y}`} x={x} y={y} width={width} height={height} rx={12} />
      ))}
      {[...drawn].map(([path, link]) => {
        const edge = link.edges.find(({ from, to }) => from === selected || to === selected) ?? link.edges[0];
        const state = scene.standing(link.to.members[0]).state;
        const [x, y] = path.split(" ").slice(-2);
        return (
          // biome-ignore lint/a11y/noStaticElementInteractions: a short cut for the pointer.
          <g
            key={path}
            data-edge={link.type}
            data-lit={isLit(link) || undefined}
            data-faint={
              (!isLit(link) && (scene.related.size > 0 || state === "future" || state === "gone")) || undefined
            }
            onClick={() => edge && revealEdge(edge)}
          >
            <title>{edge && describeEdge(edge)}</title>
            <path className="graph-link-target" d={path} />
            <path d={path} />
            <path className="graph-arrow" d={`M${x} ${y}l-6 -3.5v7z`} />
          </g>
        );
      })}
    </svg>
  );
}
