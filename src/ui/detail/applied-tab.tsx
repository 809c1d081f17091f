import type { ReactNode } from "react";
import { conditionOf } from "../../kube/conditions.ts";
import { displayName, identityOf } from "../../kube/identity.ts";
import { type JsonObject, own } from "../../kube/json.ts";
import { printYaml } from "../../kube/print-yaml.ts";
import { inventedIn, isInvented } from "../../trace/graph/invented.ts";
import { HOW_TO_CHECK } from "../../trace/refusal.ts";
import type { Reconcile } from "../../trace/trace.ts";
import { ObjectMenu } from "../advance/object-menu.tsx";
import type { Line } from "../code/line.ts";
import { YamlView } from "../code/yaml-view.tsx";
import { COMPOSITE } from "../passes/desired-row.ts";
import { Badge, type Tone } from "../primitives/badge.tsx";
import { CopyButton } from "../primitives/copy-button.tsx";
import { Empty } from "../primitives/notice.tsx";
import { selectedResource } from "../session/selecting.ts";
import { useSession } from "../session/store.ts";
import { lastChangedBy } from "./authorship.ts";
import { NoiseToggle, Toolbar } from "./toolbar.tsx";

const OUTCOMES: Record<NonNullable<Reconcile["applied"]>[string], Tone> = {
  created: "good",
  changed: "warn",
  unchanged: "neutral",
  invalid: "bad",
};

const UNCHECKED = `Its kind has no schema here, so a cluster may refuse it. ${HOW_TO_CHECK}`;

export function appliedObject({ composite, composed }: Reconcile, name: string): JsonObject | undefined {
  return name === COMPOSITE ? (composite ?? undefined) : own(composed, name);
}

export function AppliedBadges({
  reconcile,
  name,
}: {
  readonly reconcile: Reconcile;
  readonly name: string;
}): ReactNode {
  const outcome = name === COMPOSITE ? undefined : own(reconcile.applied, name);
  return (
    <>
      {conditionOf(appliedObject(reconcile, name), "Ready")?.status === "True" && <Badge tone="good">Ready</Badge>}
      {outcome && <Badge tone={OUTCOMES[outcome]}>{outcome}</Badge>}
      {reconcile.unchecked?.includes(name) && <Badge title={UNCHECKED}>unchecked</Badge>}
      {reconcile.deleted.includes(name) && <Badge tone="bad">deleted</Badge>}
    </>
  );
}

function whyAbsent({ applied, deleted, error }: Reconcile, name: string): string {
  if (deleted.includes(name)) return "This reconcile deleted it.";
  if (own(applied, name) === "invalid") return "The API server refused it, so it does not exist.";
  return `It does not exist after this reconcile${error === undefined ? "" : ", which failed"}.`;
}

/** The selected resource as the cluster holds it. */
export function AppliedTab({ reconcile }: { readonly reconcile: Reconcile }): ReactNode {
  const name = useSession(selectedResource) ?? COMPOSITE;
  const object = appliedObject(reconcile, name);
  const trace = useSession((session) => session.trace);
  if (!object) return <Empty>{whyAbsent(reconcile, name)}</Empty>;
  const invented = trace && inventedIn(trace, object);

  function author({ path }: Line): ReactNode {
    if (path && invented && isInvented(invented, path)) return <Badge tone="note">invented</Badge>;
    return path && object && lastChangedBy(reconcile.steps, name, object, path)?.name;
  }

  const caption = (
    <>
      <strong>{displayName(identityOf(object))}</strong>, with the step that last changed each field
    </>
  );
  return (
    <div className="applied-fields">
      <Toolbar caption={caption}>
        <AppliedBadges reconcile={reconcile} name={name} />
        <NoiseToggle />
        <CopyButton iconOnly size="small" label="Copy as YAML" text={() => printYaml(object)} />
        {name !== COMPOSITE && <ObjectMenu identity={identityOf(object)} resource={name} />}
      </Toolbar>
      {reconcile.unchecked?.includes(name) && <p className="muted detail-note">{UNCHECKED}</p>}
      <YamlView value={object} margin={author} />
      {invented && invented.connectionDetails.length > 0 && (
        <p className="muted detail-note">
          <Badge tone="note">invented</Badge> Connection details: {invented.connectionDetails.join(", ")}
        </p>
      )}
    </div>
  );
}
