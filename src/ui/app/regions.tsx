import type { ReactNode } from "react";
import { DetailPanel } from "../detail/detail-panel.tsx";
import { EditorPane } from "../editor/editor-pane.tsx";
import { FindingsPanel } from "../findings/findings-panel.tsx";
import { Boundary } from "../primitives/boundary.tsx";
import { Tabs } from "../primitives/tabs.tsx";
import { showView } from "../session/selecting.ts";
import { useSession } from "../session/store.ts";
import { Problems } from "../summary/problems.tsx";
import { ReconcileStepper, SummaryBar } from "../summary/summary-bar.tsx";
import { Timeline } from "../timeline/timeline.tsx";
import type { View } from "./view.ts";
import { VIEWS, viewOf } from "./views.ts";

/** A view of the run that fails alone, and is tried again with the next reconcile. */
function RunView({ name, children }: { readonly name: string; readonly children: ReactNode }): ReactNode {
  const reconcile = useSession((session) => session.reconcile);
  return (
    <Boundary name={name} resetKey={reconcile}>
      {children}
    </Boundary>
  );
}

export function FilesRegion({ children }: { readonly children?: ReactNode }): ReactNode {
  return (
    <section className="region files-region" aria-label="Files">
      {children}
      <div className="files-editor">
        <Boundary name="The editor">
          <EditorPane />
        </Boundary>
      </div>
    </section>
  );
}

export function FindingsRegion(): ReactNode {
  return (
    <section className="region findings-region" aria-label="Findings">
      <RunView name="The findings">
        <FindingsPanel />
      </RunView>
    </section>
  );
}

function useCurrentView(): View {
  return useSession((session) => viewOf(session.selection.view));
}

const TABS = VIEWS.map(({ id, label, Badge }) => ({
  id,
  label: (
    <>
      {label} {Badge && <Badge />}
    </>
  ),
}));

function Views(): ReactNode {
  const { id, label, Panel, Controls } = useCurrentView();
  return (
    <div className="views">
      <Tabs
        label="View of the run"
        tabs={TABS}
        value={id}
        onChange={showView}
        end={
          <>
            {Controls && <Controls />}
            <ReconcileStepper />
          </>
        }
      >
        <RunView name={`The ${label} view`}>
          <Panel />
        </RunView>
      </Tabs>
    </div>
  );
}

export function PassesRegion(): ReactNode {
  return (
    <section className="region passes-region" aria-label="Passes" id="passes" tabIndex={-1}>
      <RunView name="The summary">
        <SummaryBar />
      </RunView>
      <RunView name="The timeline">
        <Timeline />
      </RunView>
      <div className="passes-problems">
        <RunView name="The error">
          <Problems />
        </RunView>
      </div>
      <Views />
    </section>
  );
}

export function DetailRegion(): ReactNode {
  const { Details = DetailPanel } = useCurrentView();
  return (
    <section className="region detail-region" aria-label="Details">
      <RunView name="The details">
        <Details />
      </RunView>
    </section>
  );
}
