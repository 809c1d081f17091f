import type { ReactNode } from "react";
import type { Withheld } from "../../trace/notes.ts";
import { keyed } from "../primitives/capped.tsx";
import { PlaceLink } from "../session/place-link.tsx";

const CAUSES: Record<Withheld["cause"], string> = {
  deferred: "is deferred. It renders once these values exist:",
  guard: "is left out, because its condition is false:",
  sequence: "is held back until these are ready:",
  patch: "is held back, because a required patch has no source:",
};

export function WithheldView({ block }: { readonly block: Withheld }): ReactNode {
  const { range } = block;
  const lines =
    range?.endLine && range.endLine > range.line ? `${range.file}:${range.line}–${range.endLine}` : undefined;
  return (
    <div className="detail-prose">
      {block.within !== undefined && <p className="muted">The whole {block.within} around it is left out.</p>}
      <p>
        The {block.block} {block.name && <code>{block.name}</code>}{" "}
        {range && (
          <>
            at <PlaceLink range={range} label={lines} />
          </>
        )}{" "}
        {CAUSES[block.cause]}
      </p>
      <ul>
        {keyed(block.waitsFor.slice(0, 100)).map(({ key, item }) => (
          <li key={key}>
            <code>{item.text}</code> {item.range && <PlaceLink range={item.range} />}
            {item.problem !== undefined && (
              <p className="toned" data-tone="bad">
                Waiting will not help: {item.problem}
              </p>
            )}
          </li>
        ))}
      </ul>
    </div>
  );
}
