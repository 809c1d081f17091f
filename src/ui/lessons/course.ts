import { defaultExample } from "virtual:examples";
import { lessons } from "virtual:lessons";
import { saveNow } from "../workspace/autosave.ts";
import { type Destination, navigate } from "../workspace/routes.ts";
import { listDrafts } from "../workspace/shelf.ts";

export function destinationOfLesson(name: string): Destination {
  const lesson = lessons.find(({ id }) => id === name);
  if (!lesson) throw new Error(`There is no lesson named "${name}".`);
  const files = new Map(Object.entries(lesson.start));
  return { type: "lesson", name, title: `Lesson: ${lesson.title}`, files, file: lesson.open };
}

function newestDraft(lesson: string | undefined): string | undefined {
  saveNow();
  return listDrafts().find((draft) => draft.lesson === lesson)?.id;
}

/** Carries on from the last answer, so that going to and fro loses no work and piles up no drafts. */
export function goToLesson(id: string): Promise<void> {
  const file = lessons.find((lesson) => lesson.id === id)?.open;
  return navigate({ hash: `#lesson/${id}`, draft: newestDraft(id), file });
}

/** Goes back to the user's own work. */
export function leaveLessons(): Promise<void> {
  return navigate({ hash: "", draft: newestDraft(undefined), example: defaultExample.id });
}
