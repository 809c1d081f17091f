import { type ReactNode, useEffect, useState } from "react";
import { Button } from "../primitives/button.tsx";
import { Dialog } from "../primitives/dialog.tsx";
import { Notice } from "../primitives/notice.tsx";
import { explainFailure } from "../session/edit-files.ts";
import { FIRST_RECONCILE } from "../session/selection.ts";
import { useSession } from "../session/store.ts";
import { Stepper } from "../summary/stepper.tsx";
import { shortened } from "../wording.ts";
import { useWorkspace } from "../workspace/store.ts";
import { CompareSide, sideName } from "./compare-side.tsx";
import { type Comparison, compare, MOST_COMPARED, type Pair, type Side, stopComparing } from "./comparison.ts";
import type { Contrast } from "./first-difference.ts";
import "./compare.css";

function initialSides(): Pair<Side> {
  const { crossplane = "v2.4", world = "cluster" } = useSession.getState().trace ?? {};
  return [
    { crossplane, world },
    { crossplane: crossplane === "v2.4" ? "v2.3" : "v2.4", world },
  ];
}

function Sides({ contrast, sides }: { readonly contrast: Contrast; readonly sides: Pair<Side> }): ReactNode {
  return ([0, 1] as const).map((i) => (
    <span key={i} className="compare-value">
      <span className="muted">{sideName(sides[i])}:</span> {shortened(contrast.sides[i], 300)}{" "}
    </span>
  ));
}

function Verdict({
  comparison,
  sides,
  total,
}: {
  comparison: Comparison;
  sides: Pair<Side>;
  total: number;
}): ReactNode {
  const { first, atEnd } = comparison;
  const reach = total > MOST_COMPARED ? `the first ${MOST_COMPARED} reconciles` : "any reconcile";
  return (
    <Notice tone={first || atEnd ? "accent" : "good"}>
      <p>
        <strong>
          {first
            ? `First difference: reconcile ${first.reconcile + 1}, ${first.subject}.`
            : `No difference in ${reach}.`}
        </strong>{" "}
        {first && <Sides contrast={first} sides={sides} />}
      </p>
      {atEnd ? (
        <p>
          In the end they differ in {atEnd.subject}. <Sides contrast={atEnd} sides={sides} />
        </p>
      ) : (
        first && <p>In the end the first XR has the same desired state and readiness on both.</p>
      )}
    </Notice>
  );
}

export function CompareDialog({ onClose }: { readonly onClose: () => void }): ReactNode {
  const files = useWorkspace((workspace) => workspace.files);
  const [sides, setSides] = useState(initialSides);
  const [outcome, setOutcome] = useState<{ readonly comparison?: Comparison; readonly failure?: string }>({});
  const [selection, setSelection] = useState(FIRST_RECONCILE);

  useEffect(() => {
    const abort = new AbortController();
    setOutcome({});
    compare(files, sides, abort.signal).then(
      (comparison) => {
        if (abort.signal.aborted) return;
        setOutcome({ comparison });
        setSelection({ reconcile: comparison.first?.reconcile ?? 0, ...comparison.first?.spot });
      },
      (error: unknown) => abort.signal.aborted || setOutcome({ failure: explainFailure(error) }),
    );
    return () => abort.abort();
  }, [files, sides]);

  const { comparison, failure } = outcome;
  const total = Math.max(0, ...(comparison?.runs ?? []).map(({ reconciles }) => reconciles.length));
  const shared = { selection, onSelect: setSelection };
  const stop = (
    <Button size="small" onClick={stopComparing}>
      Stop
    </Button>
  );
  function close(): void {
    if (!comparison && failure === undefined) stopComparing();
    onClose();
  }
  return (
    <Dialog
      title="Compare"
      description="The same files under two versions of Crossplane, or in both worlds."
      size="full"
      onClose={close}
    >
      <div className="compare-verdict" aria-live="polite">
        {comparison && <Verdict comparison={comparison} sides={sides} total={total} />}
        {failure !== undefined && <Notice tone="bad">{failure}</Notice>}
        {!comparison && failure === undefined && (
          <Notice tone="neutral" actions={stop}>
            Running both sides…
          </Notice>
        )}
        {total > 1 && (
          <Stepper
            index={selection.reconcile}
            total={total}
            onChange={(reconcile) => setSelection({ ...selection, reconcile })}
          />
        )}
      </div>
      <div className="compare-sides">
        <CompareSide
          position="Left"
          side={sides[0]}
          run={comparison?.runs[0]}
          onChange={(side) => setSides([side, sides[1]])}
          {...shared}
        />
        <CompareSide
          position="Right"
          side={sides[1]}
          run={comparison?.runs[1]}
          onChange={(side) => setSides([sides[0], side])}
          {...shared}
        />
      </div>
    </Dialog>
  );
}
