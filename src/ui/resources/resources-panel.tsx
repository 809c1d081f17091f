import { Maximize2 } from "lucide-react";
import { type MouseEvent, type ReactNode, useState } from "react";
import { create } from "zustand";
import { IconButton } from "../primitives/button.tsx";
import { Segmented } from "../primitives/segmented.tsx";
import { ResourceGraph } from "./resource-graph.tsx";
import { ResourceList } from "./resource-list.tsx";
import { type Scene, useScene } from "./scene.ts";
import { StateMark } from "./state-mark.tsx";
import "../primitives/field.css";
import "./graph.css";
import "./resources.css";

const SHAPES = [
  { value: "graph", label: "Graph" },
  { value: "list", label: "List" },
] as const;

/** Outlives the panel, which goes when another view is chosen. */
const useShape = create<{ readonly shape: (typeof SHAPES)[number]["value"] }>(() => ({ shape: "graph" }));

const TALLIED = [
  ["failed", "failed"],
  ["ready", "ready"],
  ["unready", "not ready"],
  ["waiting", "waiting"],
  ["deleting", "being deleted"],
  ["withheld", "left out"],
  ["future", "to come"],
] as const;

function Tally({ scene: { order, standing } }: { readonly scene: Scene }): ReactNode {
  const states = [...order.groups.flatMap(({ members }) => members), ...order.usages]
    .filter(({ parent, role }) => parent && role !== "required")
    .map((node) => standing(node).state);
  return (
    <p className="resources-tally">
      {TALLIED.map(([state, words]) => {
        const number = states.filter((each) => each === state).length;
        return (
          number > 0 && (
            <span key={state}>
              <StateMark state={state} /> {number} {words}
            </span>
          )
        );
      })}
    </p>
  );
}

function toggleFullScreen({ currentTarget }: MouseEvent): void {
  void (document.fullscreenElement
    ? document.exitFullscreen()
    : currentTarget.closest(".resources")?.requestFullscreen());
}

export function ResourcesPanel(): ReactNode {
  const scene = useScene();
  const { shape } = useShape();
  const [filter, setFilter] = useState("");
  if (!scene) return <p className="resources-empty">Nothing has run yet.</p>;
  const Shape = shape === "graph" ? ResourceGraph : ResourceList;
  return (
    <div className="resources">
      <div className="resources-bar">
        <Tally scene={scene} />
        <input
          className="input"
          type="search"
          aria-label="Filter the resources"
          placeholder="Filter"
          value={filter}
          onChange={(event) => setFilter(event.target.value)}
        />
        <Segmented
          label="Show as"
          size="small"
          options={SHAPES}
          value={shape}
          onChange={(next) => useShape.setState({ shape: next })}
        />
        <IconButton label="Full screen" size="small" icon={Maximize2} onClick={toggleFullScreen} />
      </div>
      <Shape scene={scene} filter={filter.trim()} />
    </div>
  );
}
