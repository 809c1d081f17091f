import type { ComponentType, ReactNode } from "react";
import type { Reconcile } from "../../trace/trace.ts";
import { ExpressionBox } from "../editor/expression-box.tsx";
import { Empty } from "../primitives/notice.tsx";
import type { DetailTab, SelectedPass } from "../session/selection.ts";
import { AppliedTab } from "./applied-tab.tsx";
import { DiffTab, ObjectTab } from "./cell-tabs.tsx";
import { ChangesTab } from "./changes-tab.tsx";
import { DependenciesTab } from "./dependencies-tab.tsx";
import { InputTab } from "./input-tab.tsx";
import { RequestTab, ResponseTab } from "./message-tabs.tsx";
import { PatchesTab } from "./patches-tab.tsx";
import { RenderedTab } from "./rendered-tab.tsx";
import { ResultTab } from "./result-tab.tsx";

const PASS_TABS: Partial<Record<DetailTab, ComponentType<{ readonly selected: SelectedPass }>>> = {
  diff: DiffTab,
  object: ObjectTab,
  input: InputTab,
  rendered: RenderedTab,
  patches: PatchesTab,
  request: RequestTab,
  response: ResponseTab,
  expression: ExpressionBox,
};

interface TabContentProps {
  readonly tab: DetailTab;
  readonly reconcile: Reconcile;
  readonly selected?: SelectedPass;
}

export function TabContent({ tab, reconcile, selected }: TabContentProps): ReactNode {
  if (tab === "result") return <ResultTab reconcile={reconcile} />;
  if (tab === "applied") return <AppliedTab reconcile={reconcile} />;
  if (tab === "changes") return <ChangesTab reconcile={reconcile} />;
  if (tab === "dependencies") return <DependenciesTab reconcile={reconcile} />;
  const View = PASS_TABS[tab];
  return View && selected ? <View selected={selected} /> : <Empty>No function was called in this reconcile.</Empty>;
}
