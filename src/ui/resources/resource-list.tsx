import type { KeyboardEvent, ReactNode } from "react";
import { clock } from "../wording.ts";
import { Dependencies } from "./dependencies.tsx";
import { matches, type Scene } from "./scene.ts";
import { StateMark } from "./state-mark.tsx";

const MOVES: Readonly<Record<string, "previousElementSibling" | "nextElementSibling">> = {
  ArrowUp: "previousElementSibling",
  ArrowDown: "nextElementSibling",
};

function move(event: KeyboardEvent<HTMLElement>): void {
  const direction = MOVES[event.key];
  const button = direction && event.currentTarget.closest("tr")?.[direction]?.querySelector("button");
  if (!button) return;
  event.preventDefault();
  button.focus();
}

export function ResourceList({ scene, filter }: { readonly scene: Scene; readonly filter: string }): ReactNode {
  const { groups, usages } = scene.order;
  const nodes = [...groups.flatMap(({ members }) => members), ...usages].filter((node) => matches(node, scene, filter));
  if (nodes.length === 0) return <p className="resources-empty">No resource matches “{filter}”.</p>;
  return (
    <div className="resource-list">
      <table aria-label="Resources">
        <thead>
          <tr>
            {["Name", "State", "After"].map((title) => (
              <th key={title} scope="col">
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {nodes.map((node) => {
            const { state, text } = scene.standing(node);
            const readyAt =
              node.role === "required" ? undefined : node.history.find((each) => each.state === "ready")?.at;
            return (
              <tr key={node.id} data-selected={scene.selected === node || undefined}>
                <th scope="row">
                  <button
                    type="button"
                    aria-pressed={scene.selected === node}
                    onClick={() => scene.choose(node)}
                    onKeyDown={move}
                  >
                    <StateMark state={state} />
                    <span>
                      {node.name}{" "}
                      <small>
                        {node.kind}
                        {node.parent?.parent && ` in ${node.parent.name}`}
                      </small>
                    </span>
                  </button>
                </th>
                <td>
                  {text}
                  {state === "ready" &&
                    readyAt !== undefined &&
                    scene.trace.world === "cluster" &&
                    ` at ${clock(readyAt)}`}
                </td>
                <td>
                  <Dependencies edges={scene.edgesOf(node).filter(({ to }) => to === node)} />
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}
