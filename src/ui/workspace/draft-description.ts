import { count } from "../wording.ts";
import type { Draft } from "./draft.ts";

export function describeDraft({ savedAt, files }: Draft): string {
  const when = new Date(savedAt).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  return `${when} · ${count(files.size, "file")}`;
}
