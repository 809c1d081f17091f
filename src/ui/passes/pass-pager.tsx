import type { MouseEvent, ReactNode } from "react";
import type { TableContext } from "./table-context.ts";

/** With fewer passes than this, the table rarely scrolls. */
const MANY_PASSES = 4;

/** Reaches the passes that are scrolled out of sight, without a trip to the scroll bar under the table. */
export function PassPager({ table: { step, selected, onSelect } }: { readonly table: TableContext }): ReactNode {
  if (step.passes.length < MANY_PASSES) return null;
  function show({ currentTarget }: MouseEvent, pass: number): void {
    const heading = currentTarget.closest(".step")?.querySelectorAll("thead th")[pass];
    heading?.scrollIntoView({ block: "nearest", inline: "nearest" });
    onSelect({ ...selected, pass });
  }
  return (
    <span className="pass-pager">
      Go to pass
      {[...step.passes.keys()].map((pass) => (
        <button
          key={pass}
          type="button"
          tabIndex={-1}
          aria-label={`Go to pass ${pass + 1}`}
          aria-pressed={selected?.pass === pass}
          onClick={(event) => show(event, pass)}
        >
          {pass + 1}
        </button>
      ))}
    </span>
  );
}
