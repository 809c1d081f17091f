import { expect, test } from "@playwright/test";
import { code } from "./editing.ts";
import { pipeline, show, status, table } from "./screen.ts";

const composing = (apiVersion, kind, rest) => ({
  ...pipeline([
    "render",
    "function-go-templating",
    {
      apiVersion: "gotemplating.fn.crossplane.io/v1beta1",
      kind: "GoTemplate",
      source: "FileSystem",
      fileSystem: { dirPath: "/templates" },
    },
  ]),
  "templates/main.tmpl": `apiVersion: ${apiVersion}
kind: ${kind}
metadata:
  annotations:
    {{ setResourceNameAnnotation "main" }}
    gotemplating.fn.crossplane.io/ready: "True"
${rest}
`,
});

function binariesAskedFor(context) {
  const names = new Set();
  context.on("request", (request) => {
    const [name] = /custom-resources|built-in-kinds/.exec(request.url()) ?? [];
    if (name) names.add(name);
  });
  return names;
}

test("the passes show while Kubernetes loads, and then its refusal has a fix", async ({ page, context }) => {
  let release = () => {};
  const released = new Promise((resolve) => {
    release = resolve;
  });
  await context.route(/built-in-kinds/, (route) => released.then(() => route.continue()));
  await show(page, composing("v1", "ConfigMap", "data:\n  port: 80"));
  await expect(status(page)).toContainText("Checking…");
  await expect(table(page, "render")).toContainText("main");
  release();

  await expect(status(page)).toContainText("Failed");
  const finding = page.getByRole("region", { name: "Findings" }).getByRole("listitem").filter({ hasText: "data.port" });
  await finding.getByRole("button").first().click();
  await finding.getByRole("button", { name: "Quote 80" }).click();
  await expect(code(page)).toContainText('port: "80"');
  await expect(status(page)).toContainText("Ready");
});

test("a custom resource loads one half of Kubernetes, and is counted as unchecked", async ({ page, context }) => {
  const asked = binariesAskedFor(context);
  await show(page, composing("example.org/v1", "Bucket", "spec: {}"));
  await expect(status(page)).toContainText(/Ready.*1 unchecked/);
  expect([...asked]).toEqual(["custom-resources"]);
});

test("the render world loads none of it", async ({ page, context }) => {
  const asked = binariesAskedFor(context);
  await show(page, composing("v1", "ConfigMap", "data: {}"), { world: "render" });
  await expect(status(page)).toContainText("Ready");
  expect([...asked]).toEqual([]);
});
