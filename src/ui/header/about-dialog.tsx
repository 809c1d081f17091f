import type { ReactNode } from "react";
import { Fact, Facts } from "../detail/facts.tsx";
import { ChangeMark } from "../passes/change-mark.tsx";
import { NOTHINGS, NothingBadge } from "../passes/nothing-badge.tsx";
import { Badge } from "../primitives/badge.tsx";
import { Dialog } from "../primitives/dialog.tsx";
import "./about.css";

const LEGEND = [
  { type: "unrequested", label: "never requested" },
  { type: "seeded", label: "seeded empty" },
  { type: "none", label: "none found" },
  { type: "denied", label: "denied" },
  { type: "withheld", label: "deferred" },
] as const;

export function AboutDialog({ onClose }: { readonly onClose: () => void }): ReactNode {
  return (
    <Dialog
      title="About Fixpoint"
      description="It runs your Composition in this browser, against a simulated Crossplane v2.4, v2.3 or v1.20."
      onClose={onClose}
    >
      <p>
        A function does not read the cluster itself. It returns <b>requirements</b>, and Crossplane fetches them and
        calls it again. Each call is a <b>pass</b>. The loop stops when the requirements stop changing, and fails if
        they still change on the sixth call. Only the last pass counts.
      </p>
      <div className="about-facts">
        <Facts title="Reading the table">
          <Fact
            term={
              <span className="about-marks">
                {(["added", "changed", "removed", "same"] as const).map((change) => (
                  <ChangeMark key={change} change={change} />
                ))}
              </span>
            }
          >
            Added, changed, removed or the same, against the pass before.
          </Fact>
          <Fact term={<ChangeMark change="exists" />}>The step desires it, and the cluster has it already.</Fact>
          <Fact term={<Badge>discarded</Badge>}>Crossplane threw this pass's desired state away.</Fact>
          {LEGEND.map((nothing) => (
            <Fact key={nothing.type} term={<NothingBadge nothing={nothing} />}>
              {NOTHINGS[nothing.type].title}.
            </Fact>
          ))}
          <Fact term={<Badge tone="accent">prefetched</Badge>}>
            Sent unasked, because the last reconcile required it.
          </Fact>
        </Facts>
        <Facts title="Keyboard">
          <Fact term="Arrow keys">Move through the table, the timeline or the tabs.</Fact>
          <Fact term="Enter">Expand the selected cell to its YAML, in every pass.</Fact>
        </Facts>
      </div>
      <p className="muted">
        Apache-2.0. Built on CUE, HCL, Go's templates and more: see the{" "}
        <a href="./third-party-notices.txt" target="_blank" rel="noreferrer">
          third-party notices
        </a>
        .
      </p>
    </Dialog>
  );
}
