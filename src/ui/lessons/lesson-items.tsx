import { lessons } from "virtual:lessons";
import { Check } from "lucide-react";
import type { ReactNode } from "react";
import { MenuItem, MenuLabel } from "../primitives/menu.tsx";
import { useWorkspace } from "../workspace/store.ts";
import { goToLesson } from "./course.ts";
import { useProgress } from "./progress.ts";
import "./lesson-items.css";

export default function LessonItems(): ReactNode {
  const done = useProgress((progress) => progress.done);
  const open = useWorkspace(({ origin }) => (origin.type === "lesson" ? origin.name : undefined));
  return (
    <>
      <MenuLabel>
        Learn the loop · {lessons.filter(({ id }) => done.has(id)).length} of {lessons.length} done
      </MenuLabel>
      {lessons.map(({ id, title, summary }, index) => (
        <MenuItem key={id} onSelect={() => id !== open && goToLesson(id)}>
          <span className="lesson-item" aria-current={id === open}>
            <span className="lesson-number" data-tone={done.has(id) ? "good" : "neutral"}>
              {done.has(id) ? <Check role="img" aria-label="Done" /> : index + 1}
            </span>
            <span>
              <span className="lesson-item-title">{title}</span>
              <span className="menu-item-description">{summary}</span>
            </span>
          </span>
        </MenuItem>
      ))}
    </>
  );
}
