import { lazy, type ReactNode } from "react";
import { useShallow } from "zustand/react/shallow";
import { Boundary } from "../primitives/boundary.tsx";
import { Tabs } from "../primitives/tabs.tsx";
import type { DetailTab } from "../session/selection.ts";
import { isStale, type Session, select, selectedPass, useSelectedPass, useSession } from "../session/store.ts";
import "./detail.css";

const TabContent = lazy(async () => ({ default: (await import("./tab-content.tsx")).TabContent }));

const TABS: readonly { readonly id: DetailTab; readonly label: string }[] = [
  { id: "diff", label: "Diff" },
  { id: "object", label: "Object" },
  { id: "input", label: "Function input" },
  { id: "rendered", label: "Rendered" },
  { id: "patches", label: "Patches" },
  { id: "request", label: "Request" },
  { id: "response", label: "Response" },
  { id: "expression", label: "Expression" },
  { id: "result", label: "Result" },
  { id: "changes", label: "Changes" },
  { id: "dependencies", label: "Dependencies" },
];

function offeredTabs(session: Session): typeof TABS {
  const { trace } = session;
  const notes = selectedPass(session)?.step.passes.flatMap((pass) => pass.notes ?? []) ?? [];
  const offered: Partial<Record<DetailTab, boolean>> = {
    rendered: notes.some(({ rendered }) => rendered !== undefined),
    patches: notes.some(({ patches }) => patches !== undefined),
    expression: notes.some(({ saw }) => saw !== undefined),
    changes: trace?.world === "cluster" || (trace?.reconciles.length ?? 0) > 1,
  };
  return TABS.filter(({ id }) => offered[id] ?? true);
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
  const tab = tabs.find(({ id }) => id === wanted)?.id ?? "diff";
  return (
    <Tabs label="View of the selection" tabs={tabs} value={tab} onChange={(id) => select({ tab: id })}>
      <Detail tab={tab} />
    </Tabs>
  );
}
