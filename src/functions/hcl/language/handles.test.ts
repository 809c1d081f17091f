import { expect, test } from "vitest";
import { Handles } from "./handles.ts";

const take = (handles, text) => handles.take(text, (id) => ({ id })).id;

test("a text keeps its id while it is in use, and loses it once idle", () => {
  const handles = new Handles(100);
  const idle = take(handles, "idle");
  const busy = take(handles, "busy");
  const released = [];
  for (let call = 0; call < 100; call++) {
    expect(take(handles, "busy")).toBe(busy);
    released.push(...handles.endCall());
  }
  expect(released).toEqual([idle]);
  expect(take(handles, "idle")).not.toBe(idle);
});

test("past its capacity the oldest is released, once the call has ended", () => {
  const handles = new Handles(4);
  const first = take(handles, "a long text");
  expect(handles.endCall()).toEqual([]);
  take(handles, "b");
  expect(handles.endCall()).toEqual([first]);
  expect(handles.endCall()).toEqual([]);
});
