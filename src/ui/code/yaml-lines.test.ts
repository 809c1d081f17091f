import fc from "fast-check";
import { expect, test } from "vitest";
import { valueAt } from "../../kube/json.ts";
import { printYaml } from "../../kube/print-yaml.ts";
import { jsonLines } from "./json-lines.ts";
import { firstLines } from "./line.ts";
import { withoutNoise } from "./noise.ts";
import { yamlLines } from "./yaml-lines.ts";

const text = (lines) =>
  [...lines].map(({ lead, key, text }) => lead + [key, text].filter((part) => part !== undefined).join(" ")).join("\n");
const json = fc.jsonValue({ maxDepth: 4 }).map((value) => JSON.parse(JSON.stringify(value)));

test("YAML lines read as Kubernetes prints the object", () => {
  const value = {
    b: [{ name: "x", ports: [80, [1, 2]] }, "true", "a\nb\n"],
    a: { empty: {}, script: "one\ntwo\n", y: null },
  };
  expect(`${text(yamlLines(value))}\n`).toBe(printYaml(value));
});

test("each line's path leads to a value", () => {
  fc.assert(
    fc.property(json, (value) =>
      [...yamlLines(value)].every(({ path }) => !path || valueAt(value, ...path) !== undefined),
    ),
    { seed: 1 },
  );
});

test("JSON lines are JSON.stringify's", () => {
  fc.assert(
    fc.property(json, (value) => text(jsonLines(value)) === JSON.stringify(value, null, 2)),
    { seed: 1 },
  );
});

test("only the lines that are shown are made", () => {
  const unreadable = {
    get field() {
      throw new Error("read too far");
    },
  };
  expect(firstLines(yamlLines([1, 2, 3, unreadable]), 2)).toMatchObject({
    shown: [{ text: "1" }, { text: "2" }],
    more: true,
  });
});

test("noise is hidden in metadata and conditions, and nowhere else", () => {
  const object = {
    metadata: { name: "a", uid: "1", ownerReferences: [{ name: "xr", uid: "2" }] },
    spec: { uid: 1000 },
    status: { conditions: [{ type: "Ready", lastTransitionTime: "now" }] },
  };
  expect(withoutNoise([object])).toEqual([
    {
      metadata: { name: "a", ownerReferences: [{ name: "xr" }] },
      spec: { uid: 1000 },
      status: { conditions: [{ type: "Ready" }] },
    },
  ]);
});
