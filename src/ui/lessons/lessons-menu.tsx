import { lazy, type ReactNode } from "react";
import { Boundary } from "../primitives/boundary.tsx";
import { Menu } from "../primitives/menu.tsx";

const LessonItems = lazy(() => import("./lesson-items.tsx"));

export function LessonsMenu(): ReactNode {
  return (
    <Menu trigger="Lessons">
      <Boundary name="The lessons">
        <LessonItems />
      </Boundary>
    </Menu>
  );
}
