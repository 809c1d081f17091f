import { expect, test } from "vitest";
import { findingsOf, fixed, object, raises } from "../findings.ts";
import { readFolder, traceOf } from "../scenarios.ts";
import { kcl, meta, resource } from "./step.ts";

const objects = [object("ConfigMap", "settings", { data: { size: "1" } }), object("ConfigMap", "other")];

function lookup(kind, selector, rest = "items = [_asked]", options = {}) {
  const asked = meta(kind, `requirements = {\n    config = {apiVersion = "v1", kind = "ConfigMap", ${selector}}\n}`);
  return kcl(`_found = option("params").requiredResources\n_asked = ${asked}\n${rest}\n`, { objects, ...options });
}

const SETTINGS = 'name = "settings", namespace = "default"';

test.each([
  [
    "RequiredResources",
    'matchName = "settings", namespace = "default"',
    "has matchName, which RequiredResources spells name",
  ],
  ["RequiredResources", 'name = "settings", "matchNamespace": "default"', "the namespace is dropped"],
  ["ExtraResources", 'name = "settings", matchNamespace = "default"', "every object of the kind"],
])("%s with %s is misspelt, and the fix finds the object", async (kind, selector, says) => {
  const files = lookup(kind, selector);
  const [finding] = await findingsOf(files, "misspelt-selector");
  expect(finding.message).toContain(says);
  const { findings, reconciles } = await traceOf(fixed(files, finding.fixes[0]));
  expect(findings.filter(({ severity }) => severity !== "info")).toEqual([]);
  const { requiredResources, extraResources } = reconciles[0].steps[0].passes.at(-1).request;
  expect({ ...requiredResources, ...extraResources }.config.items).toHaveLength(1);
});

raises(
  "near-miss",
  "a name in KCL",
  (faulty) => lookup("RequiredResources", SETTINGS.replace("settings", faulty ? "setings" : "$&")),
  {
    says: ["settings"],
    on: "setings",
  },
);

raises(
  "never-requested",
  "a key that KCL reads",
  (faulty) => lookup("RequiredResources", SETTINGS, `_a = _found?.${faulty ? "confg" : "config"}\nitems = [_asked]`),
  { says: ['"confg"', '"config"'], on: "confg" },
);

raises(
  "stuck",
  "KCL that needs its lookup in order to ask for it",
  (faulty) =>
    lookup(
      "RequiredResources",
      SETTINGS,
      `_size = _found${faulty ? ".config[0].Resource" : "?.config?[0]?.Resource"}\nitems = [_asked]`,
    ),
  { severity: "error", on: "_size" },
);

raises(
  "unnamed-resource",
  "a resource with neither name",
  (faulty) => kcl(`_a = 1\nitems = [${faulty ? '{apiVersion = "example.org/v1", kind = "Bucket"}' : resource("a")}]`),
  { severity: "error", says: ["no name to its Bucket", "krm.kcl.dev/composition-resource-name"], on: "items" },
);

test("a resource with no name gets the empty key, and later reconciles fail", async () => {
  const { reconciles, findings } = await traceOf(readFolder("test/inputs/kcl-resource-without-name"));
  expect(Object.keys(reconciles[0].applied)).toEqual([""]);
  expect(reconciles.at(-1).error).toContain("composition-resource-name");
  expect(findings[0]).toMatchObject({ code: "unnamed-resource", file: "composition.yaml", line: 16 });
});
