import type { ReactNode } from "react";
import { count } from "../wording.ts";
import { Dependencies, EDGE_NAMES, EdgeSample } from "./dependencies.tsx";
import type { Layout } from "./layout.ts";
import type { Scene } from "./scene.ts";

/** The selected resource in full, or else the key to the edges. */
export function GraphFooter({ scene, layout }: { readonly scene: Scene; readonly layout: Layout }): ReactNode {
  const { selected, order } = scene;
  if (selected) {
    const edges = scene.edgesOf(selected).filter(({ to }) => to === selected);
    return (
      <p>
        <span>
          <strong>{selected.name}</strong> {scene.standing(selected).text}
          {edges.length > 0 && ","}
        </span>
        {edges.length > 0 && <span>after</span>}
        <Dependencies edges={edges} />
      </p>
    );
  }
  const types = [...new Set([...layout.paths.keys()].map(({ type }) => type))];
  return (
    <p>
      {types.map((type) => (
        <span key={type}>
          <EdgeSample type={type} /> {EDGE_NAMES[type].replace(/ (?:by|as)$/, "")}
        </span>
      ))}
      {order.usages.length > 0 && <span>{count(order.usages.length, "Usage")} in the list</span>}
    </p>
  );
}
