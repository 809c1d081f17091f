import { lazy, type ReactNode } from "react";
import { Boundary } from "../primitives/boundary.tsx";
import { useWorkspace } from "../workspace/store.ts";
import "./lesson-region.css";

const LessonPanel = lazy(() => import("./lesson-panel.tsx"));

export function useInLesson(): boolean {
  return useWorkspace(({ origin }) => origin.type === "lesson");
}

export function LessonRegion(): ReactNode {
  const origin = useWorkspace((workspace) => workspace.origin);
  if (origin.type !== "lesson") return null;
  return (
    <section className="lesson-region" aria-label="Lesson">
      <Boundary name="The lesson" resetKey={origin}>
        <LessonPanel key={origin.id} id={origin.name} />
      </Boundary>
    </section>
  );
}
