import type { ReactNode } from "react";
import { CROSSPLANE_VERSIONS, type Trace } from "../../trace/trace.ts";
import { WORLD_OPTIONS } from "../header/settings-switches.tsx";
import { Steps } from "../passes/steps.tsx";
import { Empty, Notice } from "../primitives/notice.tsx";
import { Segmented } from "../primitives/segmented.tsx";
import type { Selection } from "../session/selection.ts";
import { headline } from "../summary/headline.ts";
import { HeadlineText } from "../summary/headline-text.tsx";
import { triggerLabel } from "../timeline/triggers.ts";
import { clock, count } from "../wording.ts";
import type { Side } from "./comparison.ts";

const VERSION_OPTIONS = CROSSPLANE_VERSIONS.map((value) => ({ value, label: value }));

export function sideName({ crossplane, world }: Side): string {
  return `${crossplane} ${world}`;
}

interface CompareSideProps {
  readonly position: "Left" | "Right";
  readonly side: Side;
  readonly run?: Trace;
  readonly selection: Selection;
  readonly onChange: (side: Side) => void;
  readonly onSelect: (selection: Selection) => void;
}

export function CompareSide({ position, side, run, selection, onChange, onSelect }: CompareSideProps): ReactNode {
  const index = selection.reconcile;
  const total = run?.reconciles.length ?? 0;
  const reconcile = run?.reconciles[index];
  return (
    <section className="compare-side" aria-label={`${position} side`}>
      <div className="compare-controls">
        <Segmented
          label={`${position} version`}
          options={VERSION_OPTIONS}
          value={side.crossplane}
          onChange={(crossplane) => onChange({ ...side, crossplane })}
        />
        <Segmented
          label={`${position} world`}
          options={WORLD_OPTIONS}
          value={side.world}
          onChange={(world) => onChange({ ...side, world })}
        />
        {run && (
          <span className="muted">
            {reconcile && `${reconcile.xr} at ${clock(reconcile.at)}, ${triggerLabel(reconcile)} · `}
            {count(total, "reconcile")} in all{run.cutShort && ", cut short"}
          </span>
        )}
      </div>
      {run && index >= total && <Empty>This side has no reconcile {index + 1}.</Empty>}
      {reconcile && (
        <>
          <p className="headline">
            <HeadlineText {...headline(reconcile)} />
          </p>
          <div className="passes">
            {reconcile.error !== undefined && <Notice tone="bad">{reconcile.error}</Notice>}
            <Steps
              reconcile={reconcile}
              selection={selection}
              suffix={` on ${sideName(side)}`}
              onSelect={(step, spot) => onSelect({ reconcile: index, step: step.name, ...spot })}
            />
          </div>
        </>
      )}
    </section>
  );
}
