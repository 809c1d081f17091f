import { expect, test } from "vitest";
import { readFolder, traceOf } from "../scenarios.ts";

const isReady = ({ composite }) => composite.status.conditions.find(({ type }) => type === "Ready").status === "True";

test("the deferred rendering example becomes Ready only once its subnet has rendered and is ready", async () => {
  const timeline = `timeline:
  - {at: 10s, provider: {resource: network, ready: true}}
  - {at: 20s, provider: {resource: network, status: {atProvider: {id: vpc-1}}}}
  - {at: 30s, provider: {resource: subnet, ready: true}}
`;
  const files = new Map([...readFolder("examples/gallery/40-deferred-rendering"), ["scenario.yaml", timeline]]);
  const { reconciles } = await traceOf(files);
  expect(reconciles.find(({ composed }) => composed.subnet).at).toBe(20);
  expect(reconciles.find(isReady).at).toBe(30);
});

test("notes about loose files point into those files", async () => {
  const { reconciles } = await traceOf({
    "xr.yaml": "apiVersion: example.org/v1\nkind: App\nmetadata: {name: a, namespace: default}\n",
    "a.hcl": "\ufefflocals {\r\n  id = req.resource.db.status.id\r\n}",
    "b.hcl": '\nresource app {\n  body = { apiVersion = "v1", kind = "ConfigMap", data = { id = id } }\n}\n',
  });
  expect(reconciles[0].steps[0].passes[0].notes.withheld).toMatchObject([
    {
      range: { file: "b.hcl", line: 2, column: 1, endLine: 4, endColumn: 2 },
      waitsFor: [{ range: { file: "a.hcl", line: 2, column: 8, endColumn: 33 } }],
    },
  ]);
});
