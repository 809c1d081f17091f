import { expect, test } from "@playwright/test";
import { code, expectAccessible } from "./editing.ts";
import { details, example, pipeline, show, status, templateStep, timeline } from "./screen.ts";

const graph = (page) => page.getByRole("group", { name: "Graph of resources" });
const node = (page, name) => graph(page).getByRole("button", { name });
const list = (page) => page.getByRole("table", { name: "Resources", exact: true });

async function play(page, files) {
  await show(page, { ...files, "scenario.yaml": "version: 1\n" });
  await page.getByRole("button", { name: "Play to Ready" }).click();
}

test("the graph follows the timeline, marks what was invented, and leads to each edge's line", async ({ page }) => {
  await play(page, example("36-play-to-ready"));
  await expect(status(page)).toContainText("Ready · 9 resources");
  await node(page, "Subnet ×3: ready").click();
  await expect(node(page, "subnet-b: ready")).toBeVisible();

  await node(page, /^database/).click();
  await expect(details(page)).toContainText(/invented *address: .*example\.com/);
  await page.getByRole("button", { name: /^database after db-subnets: reference/ }).click();
  await expect(code(page)).toContainText("dbSubnetGroupNameSelector");

  await timeline(page)
    .getByRole("button", { name: /^Reconcile 1 / })
    .click();
  await expect(node(page, "app, Deployment: waits for database")).toBeVisible();
  await expect(node(page, "Subnet ×3: waits for vpc")).toBeVisible();
  await expectAccessible(page, ".resources");
});

test("a selector that finds nothing is named on its node", async ({ page }) => {
  const files = example("36-play-to-ready");
  const network = "templates/1-network.yaml.tmpl";
  await play(page, { ...files, [network]: files[network].replace("{{ first $spec.zones }}", "z") });
  await expect(node(page, "nat, NATGateway: subnetIdSelector finds nothing")).toBeVisible();
  await expect(node(page, "app, Deployment: ready")).toBeVisible();
});

test("500 resources fold, and the list finds one from the keyboard", async ({ page }) => {
  test.slow();
  const template = `{{ range $i := until 500 }}
---
apiVersion: net.example.org/v1
kind: {{ if lt $i 100 }}Network{{ else }}Subnet{{ end }}
metadata:
  name: r{{ $i }}
  annotations: { {{ setResourceNameAnnotation (print "r" $i) }} }
spec:
  forProvider: { {{ if ge $i 100 }}networkRef: {name: r{{ mod $i 100 }} }{{ end }} }
{{ end }}`;
  await play(page, pipeline(templateStep("compose", template), ["ready", "function-auto-ready"]));
  await expect(status(page)).toContainText("Ready · 500 resources", { timeout: 60_000 });
  await expect(graph(page).getByRole("button")).toHaveCount(3);

  await page.getByRole("radio", { name: "List" }).click();
  await page.getByRole("searchbox", { name: "Filter the resources" }).fill("subnet r42");
  await expect(list(page).getByRole("rowheader")).toHaveCount(10);
  await list(page).getByRole("button", { name: "r420 Subnet" }).focus();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await expect(details(page)).toContainText("Subnet default/r421");
  await expect(list(page).getByRole("button", { name: "r421 after r21: reference networkRef" })).toBeVisible();
  await expectAccessible(page, ".resources");
});
