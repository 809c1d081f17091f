import { type ReactNode, useSyncExternalStore } from "react";
import { EventDialogHost } from "../advance/event-dialog-host.tsx";
import { Header } from "../header/header.tsx";
import { LessonRegion, useInLesson } from "../lessons/lesson-region.tsx";
import { Boundary } from "../primitives/boundary.tsx";
import { Segmented } from "../primitives/segmented.tsx";
import { useHasRail } from "../rail/presence.ts";
import { RailRegion } from "../rail/rail-region.tsx";
import { useExamples } from "../session/examples.ts";
import { useSession } from "../session/store.ts";
import { type Pane, useView } from "../session/view.ts";
import { Refusal } from "../summary/problems.tsx";
import { WorkspaceNotices } from "../workspace/notices.tsx";
import { Introduction } from "./introduction.tsx";
import { DetailRegion, FilesRegion, FindingsRegion, PassesRegion } from "./regions.tsx";
import { Split } from "./split.tsx";
import "./app.css";

const narrow = matchMedia("(width < 800px)");

/** On a short screen the passes get more of it, so that a whole table fits. */
const upperShare = innerHeight < 800 ? 73 : 66;

function watchWidth(changed: () => void): () => void {
  narrow.addEventListener("change", changed);
  return () => narrow.removeEventListener("change", changed);
}

function WideLayout(): ReactNode {
  const columns = useInLesson() ? { id: "lesson-columns", share: 45 } : { id: "columns", share: 38 };
  const enlarged = useView((view) => view.detailsEnlarged);
  return (
    <main className="app-main">
      <LessonRegion />
      <RailRegion />
      <Split key={columns.id} {...columns} label="Resize the editor and the passes" orientation="horizontal">
        <Split id="left" label="Resize the editor and the findings" orientation="vertical" share={upperShare}>
          <FilesRegion>
            <Introduction />
          </FilesRegion>
          <FindingsRegion />
        </Split>
        <Split
          id="right"
          label="Resize the passes and the details"
          orientation="vertical"
          share={upperShare}
          shrunkTo={enlarged ? 35 : undefined}
        >
          <PassesRegion />
          <DetailRegion />
        </Split>
      </Split>
    </main>
  );
}

function NarrowLayout(): ReactNode {
  const wanted = useView((view) => view.pane);
  const several = useExamples(({ list }) => list.length > 1);
  const findings = useSession((session) => session.findings.length);
  const options: { value: Pane; label: string }[] = [
    { value: "passes", label: "Passes" },
    { value: "files", label: "Files" },
    { value: "findings", label: findings > 0 ? `Findings (${findings})` : "Findings" },
  ];
  if (useHasRail()) options.unshift({ value: "rail", label: several ? "Examples" : "Tree" });
  if (useInLesson()) options.unshift({ value: "lesson", label: "Lesson" });
  const pane = options.some(({ value }) => value === wanted) ? wanted : "passes";
  return (
    <main className="app-main" data-pane={pane}>
      <div className="pane-switch">
        <Segmented label="View" options={options} value={pane} onChange={(next) => useView.setState({ pane: next })} />
      </div>
      <LessonRegion />
      <RailRegion />
      {pane === "passes" && <Introduction />}
      <PassesRegion />
      <DetailRegion />
      <FilesRegion />
      <FindingsRegion />
    </main>
  );
}

export function App(): ReactNode {
  const isNarrow = useSyncExternalStore(watchWidth, () => narrow.matches);
  return (
    <div className="app">
      <Boundary name="The header">
        <Header />
      </Boundary>
      <aside className="app-notices" aria-label="Notices">
        <Boundary name="A notice">
          <WorkspaceNotices />
          <Refusal />
          <EventDialogHost />
        </Boundary>
      </aside>
      {isNarrow ? <NarrowLayout /> : <WideLayout />}
    </div>
  );
}
