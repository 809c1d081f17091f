import { expect, it } from "vitest";
import { filesOf } from "../../../test/scenario-samples.ts";
import { issueMarkdown } from "./issue.ts";

const reconcile = {
  at: 0,
  xr: "default/demo",
  steps: [{ name: "render", passes: [{}, {}] }],
  composed: { a: {}, b: {}, c: {} },
  deleted: [],
  composite: { status: { conditions: [{ type: "Ready", status: "False" }] } },
};
const finding = { code: "near-miss", severity: "warning", message: "`x`\n<img onerror> @you", file: "a.yaml", line: 2 };
const trace = { crossplane: "v2.4", world: "cluster", reconciles: [reconcile, reconcile], findings: [finding] };
const markdown = (files, url = "https://example.org/#v1") =>
  issueMarkdown({ url, files: filesOf(files), run: { trace }, version: "1.2.3" });

it("has the link, the versions, the passes and the files, with users' text as text", () => {
  const text = markdown({ "a.yaml": "a: |\n  ````\n" });
  expect(text).toContain("[Open this scenario in Fixpoint](https://example.org/#v1)");
  expect(text).toContain("Fixpoint 1.2.3, simulating Crossplane v2.4 in the cluster world.");
  expect(text).toContain("- `default/demo` at 0s, 2 times: `render` 2 passes; 3 composed, `Ready=False`");
  expect(text).toContain("at `a.yaml:2`: `` `x` <img onerror> @you ``");
  expect(text).toContain("`````yaml\na: |\n  ````\n`````");
});

it("fits an issue", () => {
  const text = markdown({ big: "a".repeat(70_000), small: "b" }, "u".repeat(70_000));
  expect(text.length).toBeLessThan(65_536);
  expect(text).toMatch(/The link is too long[\s\S]*`small`[\s\S]*1 of 2 files did not fit/);
});
