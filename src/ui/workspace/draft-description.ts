import { count } from "../wording.ts";
import type { DraftHeading } from "./draft.ts";
import type { ListedDraft } from "./draft-database.ts";

export function timeOf({ savedAt }: DraftHeading): string {
  return new Date(savedAt).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" });
}

export function describeDraft(draft: ListedDraft): string {
  const { folder, kind, fileCount } = draft;
  return [folder && "Not saved to disk", kind, count(fileCount, "file"), timeOf(draft)].filter(Boolean).join(" · ");
}
