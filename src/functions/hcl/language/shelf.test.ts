import { expect, test } from "vitest";
import { Shelf } from "./shelf.ts";

const take = (shelf, text) => shelf.take(text, (id) => id);

test("a text keeps its id while it is in use, and loses it once idle", () => {
  const shelf = new Shelf(100);
  const idle = take(shelf, "idle");
  const busy = take(shelf, "busy");
  const stale = [];
  for (let call = 0; call < 100; call++) {
    expect(take(shelf, "busy")).toBe(busy);
    stale.push(...shelf.sweep());
  }
  expect(stale).toEqual([idle]);
  expect(take(shelf, "idle")).not.toBe(idle);
});

test("past its capacity it forgets the oldest, but nothing that the last call used", () => {
  const shelf = new Shelf(4);
  const first = take(shelf, "a long text");
  expect(shelf.sweep()).toEqual([]);
  take(shelf, "b");
  expect(shelf.sweep()).toEqual([first]);
  expect(shelf.sweep()).toEqual([]);
});
