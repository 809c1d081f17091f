import { Minus, Plus, Scan } from "lucide-react";
import { type ReactNode, useEffect, useLayoutEffect, useMemo, useRef, useState } from "react";
import type { Node } from "../../trace/graph/graph.ts";
import { groupStanding, type Standing, standingAt } from "../../trace/graph/waiting.ts";
import { IconButton } from "../primitives/button.tsx";
import { clock } from "../wording.ts";
import { GraphFooter } from "./graph-footer.tsx";
import { GraphLinks } from "./graph-links.tsx";
import { GraphNode } from "./graph-node.tsx";
import { layOut } from "./layout.ts";
import { widthMeasure } from "./node-label.ts";
import { PANNING } from "./panning.ts";
import { matches, type Scene } from "./scene.ts";

/** Fitting stops where the names would be too small to read. */
const ZOOM = { least: 0.2, leastFitted: 0.75, mostFitted: 1.15, most: 1.6, step: 1.25 };

export function ResourceGraph({ scene, filter }: { readonly scene: Scene; readonly filter: string }): ReactNode {
  const { trace, order, selected } = scene;
  const [unfolded, setUnfolded] = useState<ReadonlySet<string>>(new Set());
  const [chosenZoom, setZoom] = useState<number>();
  const [room, setRoom] = useState({ width: 0, height: 0 });
  const viewport = useRef<HTMLDivElement>(null);
  const layout = useMemo(() => {
    const atTheEnd = (node: Node): Standing => standingAt(trace, node, trace.reconciles.length);
    return layOut(
      order,
      unfolded,
      widthMeasure((group) => groupStanding(order, group, atTheEnd).text),
    );
  }, [trace, order, unfolded]);
  const fitted = Math.min(ZOOM.mostFitted, room.width / layout.width, room.height / layout.height);
  const zoom = chosenZoom ?? Math.max(ZOOM.leastFitted, fitted);

  useLayoutEffect(() => {
    const element = viewport.current;
    if (!element) return;
    // With the scroll bars, which come and go with the zoom that this decides.
    const measure = (): void => setRoom({ width: element.offsetWidth - 2, height: element.offsetHeight - 4 });
    const observer = new ResizeObserver(measure);
    measure();
    observer.observe(element);
    return () => observer.disconnect();
  }, []);

  const focus = filter ? "[data-role]:not([data-dimmed])" : selected ? "[data-selected]" : '[data-role="xr"]';
  // biome-ignore lint/correctness/useExhaustiveDependencies: it scrolls when the user asks for something else.
  useEffect(() => {
    viewport.current?.querySelector(focus)?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [focus, filter, selected?.id, room]);

  function fold(id: string): void {
    setUnfolded(new Set(unfolded.has(id) ? [...unfolded].filter((each) => each !== id) : [...unfolded, id]));
  }

  const isTimed = new Set(layout.columns.flatMap(({ at }) => at ?? [])).size > 0 && trace.world === "cluster";
  return (
    <>
      <div className="graph-viewport" ref={viewport} {...PANNING}>
        <fieldset
          className="graph"
          aria-label="Graph of resources"
          style={{ width: layout.width, height: layout.height, zoom }}
        >
          {isTimed &&
            layout.columns.map(({ x, width, at }) => (
              <span key={x} className="graph-time" style={{ left: x, width }} aria-hidden>
                {at !== undefined && clock(at)}
              </span>
            ))}
          <GraphLinks scene={scene} layout={layout} />
          {order.groups.map((group) => {
            const box = layout.boxes.get(group);
            const dimmed = filter !== "" && !group.members.some((node) => matches(node, scene, filter));
            const props = { scene, group, dimmed, unfolded: unfolded.has(group.id), onFold: () => fold(group.id) };
            return box && <GraphNode key={group.id} box={box} {...props} />;
          })}
        </fieldset>
      </div>
      <div className="graph-footer">
        <GraphFooter scene={scene} layout={layout} />
        <IconButton
          label="Zoom out"
          size="small"
          icon={Minus}
          onClick={() => setZoom(Math.max(ZOOM.least, zoom / ZOOM.step))}
        />
        <IconButton
          label="Zoom in"
          size="small"
          icon={Plus}
          onClick={() => setZoom(Math.min(ZOOM.most, zoom * ZOOM.step))}
        />
        <IconButton
          label="Fit the whole graph"
          size="small"
          icon={Scan}
          onClick={() => setZoom(fitted < ZOOM.leastFitted ? Math.max(ZOOM.least, fitted) : undefined)}
        />
      </div>
    </>
  );
}
