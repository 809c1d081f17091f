import { serialize } from "node:v8";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Packer, Unpacker } from "./packing.ts";
import { filesReceived, filesToSend, RunReceiver, RunSender } from "./wire.ts";

test("any values cross unchanged, however they share their parts between messages and jobs", () => {
  const message = fc.record({ nextJob: fc.boolean(), picks: fc.array(fc.nat()) });
  const property = fc.property(fc.array(fc.jsonValue(), { minLength: 1 }), fc.array(message), (values, messages) => {
    const [packer, unpacker, parts] = [new Packer(), new Unpacker(), [...values]];
    for (const { nextJob, picks } of messages) {
      if (nextJob) for (const side of [packer, unpacker]) side.nextJob();
      const value = picks.slice(0, 3).map((pick) => parts[pick % parts.length]);
      parts.push(value);
      expect(JSON.stringify(unpacker.unpack(structuredClone(packer.pack(value))))).toBe(JSON.stringify(value));
    }
  });
  fc.assert(property, { seed: 1 });
});

test("a key named __proto__ stays a key", () => {
  const text = '{"__proto__":{"a":[1]},"b":{"__proto__":[2]}}';
  expect(JSON.stringify(new Unpacker().unpack(structuredClone(new Packer().pack(JSON.parse(text)))))).toBe(text);
});

test("what reconciles share crosses once, and is shared on the other side", () => {
  const [sender, receiver] = [new RunSender(), new RunReceiver()];
  const input = { template: "x".repeat(100_000) };
  const reconciles = [];
  let [bytes, last] = [0, undefined];
  for (let at = 0; at < 100; at++) {
    reconciles.push({ at, input });
    const sent = sender.send({ state: "running", trace: { reconciles }, outline: {} });
    bytes += serialize(sent).length;
    last = receiver.receive(structuredClone(sent));
  }
  expect(last.trace.reconciles).toEqual(reconciles);
  expect(last.trace.reconciles[99].input).toBe(last.trace.reconciles[0].input);
  expect(bytes).toBeLessThan(120_000);
});

test("only the files that changed are sent, and they arrive in order", () => {
  const before = new Map(Object.entries({ a: "1", b: "2", gone: "3" }));
  const files = new Map(Object.entries({ added: "", b: "edited", a: "1" }));
  const sent = filesToSend(files, before);
  expect([...sent.values()]).toEqual(["", "edited", null]);
  expect([...filesReceived(sent, before)]).toEqual([...files]);
});
