import { count } from "../wording.ts";
import type { Draft } from "./draft.ts";

export function describeDraft({ savedAt, files }: Draft): string {
  const when = new Date(savedAt).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" });
  const kind = /^kind: *(\w+)/m.exec(files.get("xr.yaml") ?? "")?.[1];
  return [kind, count(files.size, "file"), when].filter(Boolean).join(" · ");
}
