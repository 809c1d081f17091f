import fc from "fast-check";
import { expect, test } from "vitest";
import { Clock } from "./clock.ts";

const LANES = ["timeline", "read", "timer"];

test("alarms ring by time, then lane, then in the order they were set", async () => {
  const alarms = fc.array(fc.record({ at: fc.nat(5), lane: fc.nat(2), cancelled: fc.boolean() }), { maxLength: 40 });
  const inOrder = fc.asyncProperty(alarms, async (all) => {
    const clock = new Clock();
    const rung = [];
    for (const each of all)
      clock.at(each.at, LANES[each.lane], () => void rung.push(all.indexOf(each))).cancelled = each.cancelled;
    while (clock.next()) await clock.tick();
    const sorted = all.filter(({ cancelled }) => !cancelled).sort((a, b) => a.at - b.at || a.lane - b.lane);
    expect(rung).toEqual(sorted.map((each) => all.indexOf(each)));
  });
  await fc.assert(inOrder, { seed: 1 });
});
