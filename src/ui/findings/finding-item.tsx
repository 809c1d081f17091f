import { WandSparkles } from "lucide-react";
import type { ReactNode } from "react";
import type { Finding } from "../../trace/finding.ts";
import { Button } from "../primitives/button.tsx";
import { keyed } from "../primitives/capped.tsx";
import { CopyButton } from "../primitives/copy-button.tsx";
import { ToneIcon } from "../primitives/notice.tsx";
import { PlaceLink } from "../session/place-link.tsx";
import { selectCell } from "../session/selecting.ts";
import { useSession } from "../session/store.ts";
import { useView } from "../session/view.ts";
import { shortened } from "../wording.ts";
import { useWorkspace } from "../workspace/store.ts";
import { SEVERITIES } from "./severity.ts";

function Fixes({ fixes }: Required<Pick<Finding, "fixes">>): ReactNode {
  // A fix holds offsets into the text that was run, so it must not touch any other.
  const ran = useSession((session) => !session.running && session.files);
  const current = useWorkspace((workspace) => workspace.files === ran);
  return (
    <div className="problem-actions">
      {keyed(fixes).map(({ key, item: { title, edits } }) => (
        <Button
          key={key}
          size="small"
          icon={WandSparkles}
          disabled={!current}
          onClick={() => useWorkspace.getState().edit(edits, title)}
        >
          {title}
        </Button>
      ))}
    </div>
  );
}

export function FindingItem({ finding }: { readonly finding: Finding }): ReactNode {
  const { code, severity, message, file, line = 1, column, cell, candidates, snippet, fixes } = finding;
  const [nearest, next] = candidates ?? [];
  const onlyRepeats = nearest !== undefined && !next && message.includes(nearest.differs);
  const range = file === undefined ? undefined : { file, line, column };

  function show(): void {
    if (cell) selectCell(cell);
    if (range) useWorkspace.getState().reveal(range);
    if (cell || range) useView.setState({ pane: cell ? "passes" : "files" });
  }

  return (
    <li className="finding">
      <ToneIcon tone={SEVERITIES[severity].tone} label={SEVERITIES[severity].label} />
      <div className="finding-body">
        <button type="button" className="finding-message" onClick={show}>
          {shortened(message, 2000)}
        </button>
        <p className="finding-origin">
          <span>{code}</span>
          {range && <PlaceLink range={range} />}
          {cell && cell.reconcile > 0 && <span>reconcile {cell.reconcile + 1}</span>}
        </p>
        {candidates && nearest && !onlyRepeats && (
          <ul className="finding-candidates plain-list" aria-label="Nearest objects">
            {keyed(candidates).map(({ key, item }) => (
              <li key={key}>
                <code>{item.object}</code> <span className="muted">{item.differs}</span>
              </li>
            ))}
          </ul>
        )}
        {snippet !== undefined && (
          <details className="finding-snippet">
            <summary>Text to copy</summary>
            <pre>{snippet}</pre>
            <CopyButton label="Copy" text={snippet} size="small" />
          </details>
        )}
        {fixes && <Fixes fixes={fixes} />}
      </div>
    </li>
  );
}
