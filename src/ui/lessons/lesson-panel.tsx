import { lessons } from "virtual:lessons";
import { ChevronLeft, ChevronRight, X } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { IconButton } from "../primitives/button.tsx";
import { Empty } from "../primitives/notice.tsx";
import { goToLesson, leaveLessons } from "./course.ts";
import type { Lesson } from "./lesson.ts";
import { useProgress } from "./progress.ts";
import { Prose } from "./prose.tsx";
import { TaskCard } from "./task-card.tsx";
import "./lesson-panel.css";

function LessonBar({ index }: { readonly index: number }): ReactNode {
  const done = useProgress((progress) => progress.done);
  const step = (to: Lesson | undefined) => ({ disabled: !to, onClick: () => to && goToLesson(to.id) });
  return (
    <nav className="lesson-bar" aria-label="Lessons">
      <span>{index < 0 ? "Lesson" : `Lesson ${index + 1} of ${lessons.length}`}</span>
      <span className="lesson-progress" aria-hidden>
        {lessons.map(({ id }, place) => (
          <span key={id} data-done={done.has(id)} data-open={place === index} />
        ))}
      </span>
      <IconButton size="small" icon={ChevronLeft} label="Previous lesson" {...step(lessons[index - 1])} />
      <IconButton size="small" icon={ChevronRight} label="Next lesson" {...step(lessons[index + 1])} />
      <IconButton size="small" icon={X} label="Leave the lessons" onClick={leaveLessons} />
    </nav>
  );
}

export default function LessonPanel({ id }: { readonly id: string | undefined }): ReactNode {
  const index = lessons.findIndex((lesson) => lesson.id === id);
  const lesson = lessons[index];
  const heading = useRef<HTMLHeadingElement>(null);
  // The button that led here is gone, so the keyboard starts from the new text.
  useEffect(() => {
    heading.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, []);
  return (
    <>
      <LessonBar index={index} />
      {lesson ? (
        <>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
          <article className="lesson-text" tabIndex={0} aria-label={lesson.title}>
            <h2 ref={heading} tabIndex={-1}>
              {lesson.title}
            </h2>
            <p className="lesson-summary">{lesson.summary}</p>
            <Prose blocks={lesson.prose} />
          </article>
          <TaskCard lesson={lesson} next={lessons[index + 1]} />
        </>
      ) : (
        <Empty>These files are from a lesson that no longer exists.</Empty>
      )}
    </>
  );
}
