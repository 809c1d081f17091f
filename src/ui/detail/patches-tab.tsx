import { ArrowRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Json } from "../../kube/json.ts";
import type { PatchNote } from "../../trace/notes.ts";
import type { Tag } from "../passes/entry.ts";
import { Badge } from "../primitives/badge.tsx";
import { keyed, useCapped } from "../primitives/capped.tsx";
import { Empty } from "../primitives/notice.tsx";
import type { SelectedPass } from "../session/selection.ts";
import { select, useSession } from "../session/store.ts";
import { count, shortened } from "../wording.ts";
import { useWorkspace } from "../workspace/store.ts";
import { passName, Toolbar } from "./toolbar.tsx";
import "./patches.css";

const OUTCOMES: Record<PatchNote["outcome"], Tag> = {
  applied: { label: "applied", tone: "good" },
  "no-source": { label: "skipped", tone: "warn" },
  "not-observed": { label: "skipped", tone: "neutral" },
  failed: { label: "failed", tone: "bad" },
};

function Value({ value }: { readonly value: Json | undefined }): ReactNode {
  if (value === undefined) return <span className="muted">not found</span>;
  return <code className="patch-value">{shortened(JSON.stringify(value), 200)}</code>;
}

function Patch({ patch, current, onSelect }: { patch: PatchNote; current: boolean; onSelect: () => void }): ReactNode {
  const { index, type, patchSet, from, transforms, to, required, outcome, why } = patch;
  return (
    <button type="button" className="patch" aria-current={current} onClick={onSelect}>
      <span className="patch-title">
        <span className="muted">{index}</span> <strong>{type}</strong>{" "}
        <Badge tone={OUTCOMES[outcome].tone}>{OUTCOMES[outcome].label}</Badge> {required && <Badge>required</Badge>}{" "}
        {patchSet !== undefined && <span className="muted">from patch set {patchSet}</span>}
      </span>
      <span className="patch-flow">
        <span className="patch-stage">
          {keyed(from).map(({ key, item }) => (
            <span key={key} className="patch-stage">
              <span>
                <span className="muted">{item.object}</span> <code>{item.path}</code>
              </span>
              <Value value={item.value} />
            </span>
          ))}
        </span>
        {keyed(transforms).map(({ key, item }) => (
          <span key={key} className="patch-next">
            <ArrowRight aria-hidden />
            <span className="patch-stage">
              <span className="muted">{item.label}</span>
              <Value value={item.value} />
            </span>
          </span>
        ))}
        <span className="patch-next">
          <ArrowRight aria-hidden />
          <span>
            <span className="muted">{to.object}</span> <code>{to.path}</code>
          </span>
        </span>
      </span>
      {why !== undefined && (
        <span className="patch-why toned" data-tone={OUTCOMES[outcome].tone}>
          {why}
        </span>
      )}
    </button>
  );
}

export function PatchesTab({ selected }: { readonly selected: SelectedPass }): ReactNode {
  const all = selected.pass.notes?.patches ?? [];
  const key = useSession(({ selection }) => (selection.row === "desired" ? selection.key : undefined));
  const resources = [...new Set(all.flatMap(({ resource }) => resource ?? []))];
  const only = key !== undefined && resources.includes(key) ? key : undefined;
  const patches = only === undefined ? all : all.filter(({ resource }) => resource === only);
  const [shown, more] = useCapped(patches, 30);
  const [current, setCurrent] = useState<string>();
  if (all.length === 0) return <Empty>This pass ran no patch.</Empty>;
  const skipped = patches.filter(({ outcome }) => outcome !== "applied").length;
  return (
    <>
      <Toolbar
        caption={`${passName(selected)}: ${count(patches.length, "patch", "patches")}${skipped > 0 ? `, ${skipped} not applied` : ""}`}
      >
        <select
          className="input"
          aria-label="Resource"
          value={only ?? ""}
          onChange={({ target: { value } }) =>
            select({ step: selected.step.name, row: value ? "desired" : undefined, key: value || undefined })
          }
        >
          <option value="">All resources</option>
          {resources.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      </Toolbar>
      {keyed(shown).map(({ key: position, item: patch }) => {
        const id = `${patch.index} ${patch.resource}`;
        function choose(): void {
          setCurrent(id);
          if (patch.range) useWorkspace.getState().reveal(patch.range);
        }
        return (
          <div key={position} className="detail-group">
            {(position === 0 || shown[position - 1]?.resource !== patch.resource) && only === undefined && (
              <h3 className="detail-heading">
                {patch.resource === undefined ? "Environment" : <code>{patch.resource}</code>}
              </h3>
            )}
            <Patch patch={patch} current={current === id} onSelect={choose} />
          </div>
        );
      })}
      {more}
    </>
  );
}
