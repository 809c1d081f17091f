import { ChevronDown, ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { type Group, titleOf } from "../../trace/graph/order.ts";
import { groupStanding } from "../../trace/graph/waiting.ts";
import type { Box } from "./layout.ts";
import { labelOf, saysLittle } from "./node-label.ts";
import type { Scene } from "./scene.ts";
import { LOOKS, StateMark } from "./state-mark.tsx";

interface GraphNodeProps {
  readonly scene: Scene;
  readonly group: Group;
  readonly box: Box;
  readonly unfolded: boolean;
  readonly dimmed: boolean;
  readonly onFold: () => void;
}

export function GraphNode({ scene, group, box, unfolded, dimmed, onFold }: GraphNodeProps): ReactNode {
  const { members } = group;
  const [first] = members;
  const isFold = members.length > 1;
  const { state, text } = groupStanding(scene.order, group, scene.standing);
  const isPlain = saysLittle(text);
  const { title, subtitle } = labelOf(group);
  const Chevron = unfolded ? ChevronDown : ChevronRight;
  return (
    <div
      className="graph-node"
      data-role={first.role}
      data-state={state}
      data-tone={LOOKS[state].tone}
      data-fold={isFold || undefined}
      data-selected={(scene.selected && members.includes(scene.selected)) || undefined}
      data-related={members.some((node) => scene.related.has(node)) || undefined}
      data-dimmed={dimmed || undefined}
      style={{ left: box.x, top: box.y, width: box.width, height: box.height }}
    >
      <button
        type="button"
        aria-label={`${titleOf(group)}${isFold ? "" : `, ${first.kind}`}: ${text}`}
        aria-expanded={isFold ? unfolded : undefined}
        aria-pressed={isFold ? undefined : scene.selected === first}
        title={`${titleOf(group)}\n${subtitle}\n${text}`}
        onClick={isFold ? onFold : () => scene.choose(first)}
      >
        <StateMark state={state} />
        <strong>{title}</strong>
        {isFold && (
          <span className="graph-count">
            ×{members.length}
            <Chevron aria-hidden />
          </span>
        )}
        <small data-plain={isPlain || undefined}>{isPlain ? subtitle : text}</small>
      </button>
      {isFold && unfolded && (
        <ul>
          {members.map((node) => (
            <li key={node.id}>
              <button
                type="button"
                aria-label={`${node.name}: ${scene.standing(node).text}`}
                aria-pressed={scene.selected === node}
                title={`${node.name}\n${scene.standing(node).text}`}
                onClick={() => scene.choose(node)}
              >
                <StateMark state={scene.standing(node).state} />
                <span>{node.name}</span>
              </button>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
