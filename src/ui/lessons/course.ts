import { defaultExample } from "virtual:examples";
import { lessons } from "virtual:lessons";
import { listDrafts } from "../workspace/drafts.ts";
import { type Destination, navigate } from "../workspace/routes.ts";

export function destinationOfLesson(name: string): Destination {
  const lesson = lessons.find(({ id }) => id === name);
  if (!lesson) throw new Error(`There is no lesson named "${name}".`);
  const files = new Map(Object.entries(lesson.start));
  return { type: "lesson", name, title: `Lesson: ${lesson.title}`, files, file: lesson.open };
}

async function newestDraft(lesson: string | undefined): Promise<string | undefined> {
  return (await listDrafts()).find((draft) => draft.lesson === lesson)?.id;
}

/** Carries on from the last answer, so that going to and fro loses no work and piles up no drafts. */
export async function goToLesson(id: string): Promise<void> {
  const file = lessons.find((lesson) => lesson.id === id)?.open;
  return navigate({ hash: `#lesson/${id}`, draft: await newestDraft(id), focus: { file } });
}

/** Goes back to the user's own work. */
export async function leaveLessons(): Promise<void> {
  return navigate({ hash: "", draft: await newestDraft(undefined), example: defaultExample.id });
}
