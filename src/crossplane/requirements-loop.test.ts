import { expect, test } from "vitest";
import { APP, composition, configMap, play, REQUIRING } from "../../test/scripted-world.ts";

const { settings } = REQUIRING.requirements.resources;
const FATAL = { results: [{ severity: "SEVERITY_FATAL" }] };
const bootstrap = { requiredResources: [{ requirementName: "settings", ...settings, name: "settings" }] };

const chain = (length) => (request) => {
  const count = Math.min(length, Object.keys(request.requiredResources ?? {}).length + 1);
  return {
    requirements: { resources: Object.fromEntries(Array.from({ length: count }, (_, i) => [`link${i}`, settings])) },
  };
};

async function firstStep(crossplane, script, requirements = {}) {
  const documents = {
    scenario: { world: "render", crossplane },
    composition: composition(APP, [{ step: "compose", requirements }]),
    "required-resources": configMap("settings"),
  };
  return (await play(documents, script)).reconciles[0].steps[0];
}

test.each([
  ["no requirements", () => ({}), undefined, [1, 1, 1], "no-requirements"],
  ["a fatal result", () => ({ ...REQUIRING, ...FATAL }), undefined, [1, 1, 1], "fatal"],
  ["empty requirements", () => ({ requirements: {} }), undefined, [1, 2, 2], "already-delivered"],
  ["a fixed set", () => REQUIRING, undefined, [2, 2, 2], "same-requirements"],
  ["what the step already requires", () => REQUIRING, bootstrap, [1, 2, 2], "already-delivered"],
  ["a chain of five", chain(5), undefined, [6, 6, 2], "same-requirements"],
  ["a chain of six", chain(6), undefined, [6, 6, 2], "too-many-passes"],
  [
    "asking only while absent",
    (request) => (request.requiredResources ? {} : REQUIRING),
    undefined,
    [6, 6, 2],
    "too-many-passes",
  ],
])("the passes for %s, on v2.4, v2.3 and v1.20", async (_, script, requirements, counts, verdict) => {
  const steps = await Promise.all(["v2.4", "v2.3", "v1.20"].map((version) => firstStep(version, script, requirements)));
  expect(steps.map(({ passes }) => passes.length)).toEqual(counts);
  expect(steps[0].passes.at(-1).verdict).toBe(verdict);
});

test("only the context and what was fetched pass from one call to the next", async () => {
  const { passes } = await firstStep("v2.4", () => ({
    ...REQUIRING,
    context: { seen: true },
    desired: { resources: {} },
  }));
  const [first, second] = passes.map(({ request }) => request);
  expect(second).toEqual({
    ...first,
    context: { seen: true },
    requiredResources: { settings: { items: [{ resource: configMap("settings") }] } },
  });
  expect(passes).toMatchObject([
    { discarded: true, fetched: [{ objects: ["ConfigMap shop/settings"] }] },
    { discarded: false, fetched: [] },
  ]);
});

test("v1.20 sends no capabilities, ignores a selector's namespace and refuses one with no match", async () => {
  const asking = (selector) => () => ({ requirements: { extraResources: { it: selector } } });
  const { passes } = await firstStep("v1.20", asking(settings));
  expect([passes[1].request.meta.capabilities, passes[1].request.extraResources]).toEqual([undefined, { it: {} }]);
  const refused = await firstStep("v1.20", asking({ apiVersion: "v1", kind: "ConfigMap" }));
  expect(refused.passes[0].fetched[0].error).toBe("cannot get extra resource by name: unknown resource selector type");
});
