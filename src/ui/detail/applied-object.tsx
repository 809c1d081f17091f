import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { conditionOf } from "../../kube/conditions.ts";
import { displayName, identityOf } from "../../kube/identity.ts";
import { type JsonObject, own } from "../../kube/json.ts";
import type { Reconcile } from "../../trace/trace.ts";
import { ObjectMenu } from "../advance/object-menu.tsx";
import type { Line } from "../code/line.ts";
import { YamlView } from "../code/yaml-view.tsx";
import { COMPOSITE } from "../passes/desired-row.ts";
import { Badge, type Tone } from "../primitives/badge.tsx";
import { useSession } from "../session/store.ts";
import { lastChangedBy } from "./authorship.ts";

const OUTCOMES: Record<NonNullable<Reconcile["applied"]>[string], Tone> = {
  created: "good",
  changed: "warn",
  unchanged: "neutral",
  invalid: "bad",
};

interface AppliedObjectProps {
  readonly reconcile: Reconcile;
  readonly name: string;
  /** Absent for a resource that the API server refused. */
  readonly object?: JsonObject;
}

export function AppliedObject({ reconcile, name, object }: AppliedObjectProps): ReactNode {
  const selected = useSession(({ selection }) => selection.row === "desired" && selection.key === name);
  const [toggled, setToggled] = useState<boolean>();
  const open = object !== undefined && (toggled ?? selected);
  const outcome = name === COMPOSITE ? undefined : own(reconcile.applied, name);

  function author({ path }: Line): ReactNode {
    const step = path && object && lastChangedBy(reconcile.steps, name, object, path);
    return step && <span title={`Step ${step.name} last changed this field`}>{step.name}</span>;
  }

  return (
    <li className="applied">
      <div className="applied-line">
        <button type="button" aria-expanded={open} disabled={!object} onClick={() => setToggled(!open)}>
          <ChevronRight aria-hidden />
          <code>{name === COMPOSITE ? "XR" : name}</code>{" "}
          <span className="muted">{object && displayName(identityOf(object))}</span>
        </button>
        {conditionOf(object, "Ready")?.status === "True" && <Badge tone="good">Ready</Badge>}
        {outcome && <Badge tone={OUTCOMES[outcome]}>{outcome}</Badge>}
        {object && name !== COMPOSITE && <ObjectMenu identity={identityOf(object)} resource={name} />}
      </div>
      {open && (
        <div className="applied-fields">
          <p>Beside each field is the step that last changed it. No step wrote the others.</p>
          <YamlView value={object} margin={author} />
        </div>
      )}
    </li>
  );
}
