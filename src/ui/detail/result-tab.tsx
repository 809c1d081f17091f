import { Pin } from "lucide-react";
import type { ReactNode } from "react";
import { conditionsOf } from "../../kube/conditions.ts";
import { own } from "../../kube/json.ts";
import { compareYamlKeys } from "../../kube/print/key-order.ts";
import type { Reconcile } from "../../trace/trace.ts";
import { COMPOSITE } from "../passes/desired-row.ts";
import { Badge } from "../primitives/badge.tsx";
import { Button } from "../primitives/button.tsx";
import { keyed, useCapped } from "../primitives/capped.tsx";
import { editFiles } from "../session/edit-files.ts";
import { useSession } from "../session/store.ts";
import { count, listed } from "../wording.ts";
import { AppliedObject } from "./applied-object.tsx";
import { Fact, Facts } from "./facts.tsx";
import { NoiseToggle, Toolbar } from "./toolbar.tsx";

function Objects({ reconcile }: { readonly reconcile: Reconcile }): ReactNode {
  const { composite, composed, applied = {}, deleted } = reconcile;
  const key = useSession(({ selection }) => selection.key);
  const names = [...new Set([...Object.keys(composed), ...Object.keys(applied)])].sort(compareYamlKeys);
  const [first, more] = useCapped(names, 20);
  const shown = key !== undefined && names.includes(key) && !first.includes(key) ? [key, ...first] : first;
  return (
    <>
      <ul className="plain-list">
        {composite && <AppliedObject reconcile={reconcile} name={COMPOSITE} object={composite} />}
        {shown.map((name) => (
          <AppliedObject key={name} reconcile={reconcile} name={name} object={own(composed, name)} />
        ))}
        {deleted.length > 0 && (
          <li className="applied applied-line applied-deleted">
            <code>{listed(deleted, 50)}</code>
            <Badge tone="bad">deleted</Badge>
          </li>
        )}
      </ul>
      {more}
    </>
  );
}

export function ResultTab({ reconcile }: { readonly reconcile: Reconcile }): ReactNode {
  const { composite, composed, claimConditions = [] } = reconcile;
  const [events, moreEvents] = useCapped(reconcile.events, 20);
  const objects = Object.values(composed);
  function keep(): void {
    void editFiles(`Kept ${count(objects.length, "resource")} as observed`, ({ keepAsObserved }, files) =>
      keepAsObserved(files, objects),
    );
  }
  return (
    <>
      <Toolbar caption={composite ? "What exists after this reconcile" : "The XR is gone after this reconcile"}>
        <NoiseToggle />
        <Button
          size="small"
          icon={Pin}
          disabled={objects.length === 0}
          title="Save these resources into the scenario, so that the next edit shows what it would change or delete"
          onClick={keep}
        >
          Keep result as observed
        </Button>
      </Toolbar>
      <Objects reconcile={reconcile} />
      <Facts title="Conditions of the XR" empty="None.">
        {keyed(conditionsOf(composite)).map(({ key, item: { type, status, reason, message } }) => (
          <Fact
            key={key}
            term={
              <Badge
                tone={status === "True" ? "good" : type === "Synced" ? "bad" : "neutral"}
              >{`${type}=${status}`}</Badge>
            }
          >
            {reason} <span className="muted">{message}</span>{" "}
            {claimConditions.includes(type) && <Badge tone="accent">also on the claim</Badge>}
          </Fact>
        ))}
      </Facts>
      <Facts title="Events" empty="None.">
        {keyed(events).map(({ key, item: { type, reason, message } }) => (
          <Fact key={key} term={<Badge tone={type === "Warning" ? "warn" : "neutral"}>{type}</Badge>}>
            {reason} <span className="muted">{message}</span>
          </Fact>
        ))}
      </Facts>
      {moreEvents}
    </>
  );
}
