import { expect, test } from "vitest";
import { encodeDraft } from "./draft.ts";
import { dropOldDrafts, KEPT_DRAFTS, listDrafts, writeShelf } from "./shelf.ts";

test("only the oldest drafts are dropped, and answers to lessons push out none", () => {
  const put = (id, savedAt, lesson) =>
    writeShelf(id, encodeDraft({ id, title: id, savedAt, lesson, files: new Map([["a", ""]]) }));
  for (let i = 0; i <= KEPT_DRAFTS; i++) put(`own-${i}`, i);
  put("answer", 100, "one-pass");
  dropOldDrafts();
  const ids = listDrafts().map(({ id }) => id);
  expect(ids).toHaveLength(KEPT_DRAFTS + 1);
  expect([ids[0], ids.at(-1)]).toEqual(["answer", "own-1"]);
});
