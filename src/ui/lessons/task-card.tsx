import { ArrowRight, Circle, CircleCheck, Eye, Lightbulb, RotateCcw, Undo2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "../primitives/button.tsx";
import { isStale, useSession } from "../session/store.ts";
import { changesBetween } from "../workspace/changes.ts";
import { useWorkspace } from "../workspace/store.ts";
import { goToLesson, leaveLessons } from "./course.ts";
import type { Lesson } from "./lesson.ts";
import { Prose } from "./prose.tsx";
import { useVerdict } from "./verdict.ts";
import "./task-card.css";

const REPLACEMENTS = {
  solved: { icon: Eye, label: "Show solution", undo: "Undo solution", done: "Showed the solution" },
  start: { icon: RotateCcw, label: "Reset", undo: "Undo reset", done: "Reset the lesson" },
} as const;

function firstChangedLine(before: string, after: string): number {
  const old = before.split("\n");
  return Math.max(1, after.split("\n").findIndex((line, index) => line !== old[index]) + 1);
}

/** Puts the lesson's own files in the editor, and then offers the user's back. */
function ReplaceButton({ lesson, to }: { readonly lesson: Lesson; readonly to: "solved" | "start" }): ReactNode {
  const { icon, label, undo, done } = REPLACEMENTS[to];
  const files = useWorkspace((workspace) => workspace.files);
  const undoable = useWorkspace(
    (workspace) => workspace.undoable?.label === done && workspace.undoable.direction !== "undo",
  );
  const changes = changesBetween(files, new Map(Object.entries(lesson[to])));
  function replace(): void {
    useWorkspace.getState().change(changes, done);
    const [before, after] = [files.get(lesson.open) ?? "", lesson[to][lesson.open] ?? ""];
    useWorkspace.getState().reveal({ file: lesson.open, line: firstChangedLine(before, after) });
  }
  return (
    <Button
      size="small"
      variant="ghost"
      icon={undoable ? Undo2 : icon}
      disabled={!undoable && changes.size === 0}
      onClick={undoable ? useWorkspace.getState().undo : replace}
    >
      {undoable ? undo : label}
    </Button>
  );
}

export function TaskCard({ lesson, next }: { readonly lesson: Lesson; readonly next?: Lesson }): ReactNode {
  const met = useVerdict(lesson);
  const stale = useSession(isStale);
  const [hinted, setHinted] = useState(false);
  const count = met.filter(Boolean).length;
  const solved = count === lesson.checks.length;
  const tally = solved ? "Solved" : `${count} of ${lesson.checks.length}`;
  return (
    <section className="task" aria-label="Task" data-solved={solved}>
      <div className="task-heading">
        <h3>Your task</h3>
        <span aria-live="polite">{stale ? "The files have an error" : tally}</span>
      </div>
      <Prose blocks={solved ? lesson.solution : lesson.task} />
      <ul className="task-checks plain-list">
        {lesson.checks.map(({ says }, index) => (
          <li key={JSON.stringify(says)} data-met={met[index] === true}>
            {met[index] ? <CircleCheck role="img" aria-label="Met" /> : <Circle role="img" aria-label="Not met" />}
            <Prose blocks={says} />
          </li>
        ))}
      </ul>
      {hinted && !solved && (
        <div className="task-hint">
          <Prose blocks={lesson.hint} />
        </div>
      )}
      {solved && (
        <Button variant="primary" onClick={() => (next ? goToLesson(next.id) : leaveLessons())}>
          {next ? `Next: ${next.title}` : "Finish, and go to the playground"}
          <ArrowRight aria-hidden />
        </Button>
      )}
      <div className="task-actions">
        {!solved && (
          <Button
            size="small"
            variant="ghost"
            icon={Lightbulb}
            aria-expanded={hinted}
            onClick={() => setHinted(!hinted)}
          >
            Hint
          </Button>
        )}
        <ReplaceButton lesson={lesson} to="solved" />
        <ReplaceButton lesson={lesson} to="start" />
      </div>
    </section>
  );
}
