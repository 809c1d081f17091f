import { lazy, type ReactNode } from "react";
import { useShallow } from "zustand/react/shallow";
import { Boundary } from "../primitives/boundary.tsx";
import { Tabs } from "../primitives/tabs.tsx";
import type { DetailTab } from "../session/selection.ts";
import { isStale, type Session, select, selectedPass, useSelectedPass, useSession } from "../session/store.ts";
import { EnlargeButton } from "./enlarge-button.tsx";
import { type Tab, tabsFor } from "./tabs.ts";
import { WidenButton } from "./widen-button.tsx";
import "./detail.css";

const TabContent = lazy(async () => ({ default: (await import("./tab-content.tsx")).TabContent }));

function offeredTabs(session: Session): Tab[] {
  const { trace, selection } = session;
  return tabsFor(selection, selectedPass(session), trace?.world === "cluster" || (trace?.reconciles.length ?? 0) > 1);
}

/** Apart from the tabs, so that a keystroke does not render those again. */
function Detail({ tab }: { readonly tab: DetailTab }): ReactNode {
  const reconcile = useSession((session) => session.reconcile);
  const stale = useSession(isStale);
  const selected = useSelectedPass();
  return (
    <div className="detail" data-stale={stale || undefined}>
      <Boundary name="This tab" resetKey={reconcile}>
        {reconcile && <TabContent tab={tab} reconcile={reconcile} selected={selected} />}
      </Boundary>
    </div>
  );
}

export function DetailPanel(): ReactNode {
  const wanted = useSession((session) => session.selection.tab);
  const tabs = useSession(useShallow(offeredTabs));
  const chosen = wanted && tabs.find(({ id, alternative }) => id === wanted || alternative === wanted);
  const id = (chosen ?? tabs[0])?.id ?? "result";
  return (
    <Tabs
      label="View of the selection"
      tabs={tabs}
      value={id}
      onChange={(tab) => select({ tab })}
      end={
        <span className="detail-buttons">
          <WidenButton />
          <EnlargeButton />
        </span>
      }
    >
      <Detail tab={chosen ? wanted : id} />
    </Tabs>
  );
}
