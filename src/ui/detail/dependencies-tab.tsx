import type { ReactNode } from "react";
import { displayName } from "../../kube/identity.ts";
import type { ControllerState, Reconcile } from "../../trace/trace.ts";
import { selectorText } from "../passes/requirements-row.ts";
import { keyed, useCapped } from "../primitives/capped.tsx";
import { historyOf, useReconcileWithSteps } from "../session/reconciles.ts";
import { select, useSession } from "../session/store.ts";
import { timerName } from "../timeline/triggers.ts";
import { clock, count, listed } from "../wording.ts";
import { Fact, Facts } from "./facts.tsx";
import { Picture } from "./picture.tsx";
import { Toolbar } from "./toolbar.tsx";

function Tracker({ tracked }: Pick<ControllerState, "tracked">): ReactNode {
  const records = [
    ...(tracked?.required ?? []).map(({ step, key, selector }) => ({
      term: "Requires",
      text: selectorText(selector),
      note: `${key}, in step ${step}`,
    })),
    ...(tracked?.composed ?? []).map((identity) => ({
      term: "Composes",
      text: displayName(identity),
      note: identity.apiVersion,
    })),
  ];
  const [shown, more] = useCapped(records, 12);
  return (
    <>
      <Facts title="In the dependency tracker" empty="It has no record of this XR.">
        {keyed(shown).map(({ key, item }) => (
          <Fact key={key} term={item.term}>
            {item.text} <span className="muted">{item.note}</span>
          </Fact>
        ))}
      </Facts>
      {more}
    </>
  );
}

function Cache({ reconcile }: { readonly reconcile: Reconcile }): ReactNode {
  const trace = useSession((session) => session.trace);
  const index = useSession((session) => session.reconcileIndex);
  const history = historyOf(trace, index);
  const hits = history.filter((other) => trace?.reconciles[other]?.steps.some(({ passes }) => passes[0]?.cached));
  const [shown, more] = useCapped(hits, 20);
  return (
    <Facts
      title="Response cache"
      empty="It answered no call for this XR. It is off unless scenario.yaml sets controller.responseCache."
    >
      {hits.length > 0 &&
        keyed(reconcile.steps).map(({ key, item: { name, passes } }) => (
          <Fact key={key} term={name}>
            {passes.some(({ cached }) => cached) ? "Hit" : "Miss"}{" "}
            <span className="muted">
              tag {passes[0]?.request.meta?.tag?.slice(0, 12)}, TTL {passes.at(-1)?.response?.meta?.ttl ?? "unset"}
            </span>
          </Fact>
        ))}
      {hits.length > 0 && (
        <Fact term="All hits">
          {hits.length} of {count(history.length, "reconcile")}:{" "}
          {shown.map((hit) => (
            <button
              key={hit}
              type="button"
              className="link cache-hit"
              aria-label={`Reconcile ${hit + 1}`}
              onClick={() => select({ reconcile: hit })}
            >
              {hit + 1}
            </button>
          ))}
          {more}
        </Fact>
      )}
    </Facts>
  );
}

export function DependenciesTab({ reconcile }: { readonly reconcile: Reconcile }): ReactNode {
  const standing = useReconcileWithSteps(
    useSession((session) => (reconcile.unheard ? session.reconcileIndex : undefined)),
  );
  const { controller } = reconcile;
  const kinds = controller?.watches.map(({ apiVersion, kind }) => `${kind} (${apiVersion})`) ?? [];
  return (
    <>
      <Toolbar caption="What the XR depends on after this reconcile" />
      <Picture reconcile={standing ?? reconcile} />
      {controller && (
        <>
          <Facts title="What wakes it">
            <Fact term="Watched kinds">{listed(kinds, 100) || "None but the XR's own"}</Fact>
            <Fact term="Timer">
              {controller.timer ? `${timerName(controller.timer.reason)} at ${clock(controller.timer.at)}` : "None"}
            </Fact>
            {controller.breakerOpen && <Fact term="Circuit breaker">Open, so most watch events are dropped</Fact>}
          </Facts>
          <Tracker tracked={controller.tracked} />
          <Cache reconcile={reconcile} />
        </>
      )}
    </>
  );
}
