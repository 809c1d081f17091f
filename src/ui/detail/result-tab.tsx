import { type ReactNode, useState } from "react";
import { displayName, identityOf } from "../../kube/identity.ts";
import { compareYamlKeys } from "../../kube/print/key-order.ts";
import type { Reconcile } from "../../trace/trace.ts";
import { COMPOSITE } from "../passes/desired-row.ts";
import { useCapped } from "../primitives/capped.tsx";
import { Filter, matcher } from "../primitives/filter.tsx";
import { selectResource } from "../session/selecting.ts";
import { select } from "../session/store.ts";
import { headline } from "../summary/headline.ts";
import { HeadlineText } from "../summary/headline-text.tsx";
import { AppliedBadges, appliedObject } from "./applied-tab.tsx";
import { ClaimFacts } from "./claim-facts.tsx";
import { Facts } from "./facts.tsx";
import { OperationFacts } from "./operation-facts.tsx";
import { conditionFacts, eventFacts } from "./reports.tsx";
import { Toolbar } from "./toolbar.tsx";

/** With more resources than this, the list has a filter. */
const FEW = 12;

function Objects({ reconcile }: { readonly reconcile: Reconcile }): ReactNode {
  const { composite, composed, applied = {}, deleted } = reconcile;
  const [filter, setFilter] = useState("");
  const names = [...new Set([...Object.keys(composed), ...Object.keys(applied)])].sort(compareYamlKeys);
  const all = [...new Set([...deleted, ...names, ...(composite ? [COMPOSITE] : [])])].map((name) => {
    const object = appliedObject(reconcile, name);
    return { name, identity: object && identityOf(object) };
  });
  const matches = matcher(all.length > FEW ? filter : "");
  const [shown, more] = useCapped(
    all.filter(({ name, identity }) => matches(`${name} ${identity ? displayName(identity) : ""}`)),
    FEW,
  );
  return (
    <div className="detail-group">
      <h3 className="detail-heading">
        What exists {all.length > FEW && <Filter label="Find an object" value={filter} onChange={setFilter} />}
      </h3>
      <ul className="plain-list">
        {shown.map(({ name, identity }) => (
          <li key={name} className="applied-line">
            <button type="button" onClick={() => showApplied(name)}>
              <code>{name === COMPOSITE ? reconcile.xrKind.kind : name}</code>{" "}
              <span className="muted">{name === COMPOSITE ? reconcile.xr : identity && displayName(identity)}</span>
            </button>
            <AppliedBadges reconcile={reconcile} name={name} />
          </li>
        ))}
      </ul>
      {more}
    </div>
  );
}

function showApplied(name: string): void {
  selectResource(name);
  select({ tab: "applied" });
}

export function ResultTab({ reconcile }: { readonly reconcile: Reconcile }): ReactNode {
  const { composite, claimConditions = [] } = reconcile;
  const [events, moreEvents] = useCapped(reconcile.events, 20);
  return (
    <>
      <Toolbar caption={<HeadlineText {...headline(reconcile)} />} />
      <Facts title={`Conditions of the ${reconcile.xrKind.kind}`} empty="None.">
        {conditionFacts(composite, claimConditions)}
      </Facts>
      {reconcile.claim && <ClaimFacts claim={reconcile.claim} />}
      {reconcile.operation && <OperationFacts reconcile={reconcile} />}
      <Facts title="Events" empty="None.">
        {eventFacts(events)}
      </Facts>
      {moreEvents}
      <Objects reconcile={reconcile} />
    </>
  );
}
