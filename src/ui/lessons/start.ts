import { useView } from "../session/view.ts";
import { onRoute } from "../workspace/routes.ts";
import { useWorkspace } from "../workspace/store.ts";

/** Serves `#lesson/<id>`. On a narrow screen a lesson opens on its text. */
export function startLessons(): void {
  onRoute("lesson", async (id) => (await import("./course.ts")).destinationOfLesson(id));
  useWorkspace.subscribe(({ origin }, before) => {
    if (origin === before.origin) return;
    if (origin.type === "lesson") useView.setState({ pane: "lesson" });
    else if (useView.getState().pane === "lesson") useView.setState({ pane: "passes" });
  });
}
