import { expect, test } from "@playwright/test";
import {
  code,
  cueModule,
  cueScenario,
  goToLine,
  HCL,
  hclScenario,
  open,
  passes,
  patchScenario,
  setText,
  tab,
  templateScenario,
  XR,
} from "./editing.ts";

const suggestions = (page) => page.locator(".suggest-widget.visible");

async function expectWarning(page, message) {
  await expect(page.locator(".squiggly-warning").first()).toBeAttached();
  await goToLine(page, 1);
  await page.keyboard.press("F8");
  await expect(page.locator(".marker-widget")).toContainText(message);
  await page.keyboard.press("Escape");
}

test("the Composition, a function's input and scenario.yaml are checked and completed", async ({ page }) => {
  const files = patchScenario();
  await open(page, { ...files, "scenario.yaml": "world: cluster\n" });
  await setText(page, files["composition.yaml"].replace("mode:", "moed:"));
  await expectWarning(page, "moed");
  await setText(page, files["composition.yaml"]);
  await expect(page.locator(".squiggly-warning")).toHaveCount(0);
  await goToLine(page, 20);
  await page.keyboard.type("\nreadi", { delay: 50 });
  await expect(suggestions(page)).toContainText("readinessChecks");

  await tab(page, "scenario.yaml").click();
  await goToLine(page, 2);
  await page.keyboard.type("time", { delay: 50 });
  await expect(suggestions(page)).toContainText("timeline");
});

test("the XR is described and checked by the module's #Spec", async ({ page }) => {
  await open(page, cueScenario());
  await tab(page, "xr.yaml").click();
  await setText(page, `${XR}  size: large\n`);
  await expect(page.locator(".squiggly-warning").first()).toBeAttached();
  await code(page).getByText("colour").hover();
  await expect(page.locator(".monaco-hover:visible")).toContainText("The colour of the shop front.");
});

const PATHS = [
  ["CUE", cueScenario(), 14, "\n_x: input.spec."],
  ["inlined HCL", hclScenario(), 22, "\nx = req.composite.spec."],
  ["an inlined template", templateScenario(), 22, "\nx: {{ .observed.composite.resource.spec."],
  ["a template's with", templateScenario(), 22, "\nx: {{ with .observed.composite.resource }}{{ .spec."],
];

for (const [name, files, line, typed] of PATHS) {
  test(`a path in ${name} is completed from the selected pass`, async ({ page }) => {
    await open(page, files);
    await goToLine(page, line);
    await page.keyboard.type(typed, { delay: 20 });
    await expect(suggestions(page)).toContainText('"teal"');
    await page.keyboard.type("col");
    await page.keyboard.press("Tab");
    await expect(code(page)).toContainText(`${typed.trim()}colour`);
  });
}

const EXPRESSIONS = [
  ["CUE", cueScenario(), 'input.spec.colour + "!"'],
  ["HCL", hclScenario(), 'format("%s!", colour)'],
  ["Template", templateScenario(), "{{ .observed.composite.resource.spec.colour }}!"],
];

async function evaluate(page, expression) {
  await passes(page)
    .getByRole("button", { name: /^Pass 1/ })
    .click();
  await page.getByRole("tab", { name: "Expression" }).click();
  await page.getByLabel(/expression, in pass/).fill(expression);
  return page.getByRole("region", { name: "Value of the expression" });
}

for (const [name, files, expression] of EXPRESSIONS) {
  test(`the expression box evaluates ${name}`, async ({ page }) => {
    await open(page, files);
    await expect(await evaluate(page, expression)).toContainText("teal!");
  });
}

test("an endless expression is stopped, and the next one is evaluated", async ({ page }) => {
  await open(page, templateScenario());
  const endless = "{{ $n := until 9999 }}{{ range $n }}{{ range $n }}{{ range $n }}{{ end }}{{ end }}{{ end }}";
  await expect(await evaluate(page, endless)).toContainText("Stopped after 10 seconds", { timeout: 60_000 });
  await expect(await evaluate(page, "{{ add 40 2 }}")).toContainText("42");
});

test("CUE and inlined HCL are formatted, and code that does not parse is left alone", async ({ page }) => {
  await open(page, cueScenario(cueModule().replace("colour: string", "colour:      string")));
  await page.getByRole("button", { name: "Format" }).click();
  await expect.poll(() => code(page).textContent()).toContain("colour:\u00a0string");
  await setText(page, "a: {");
  await page.getByRole("button", { name: "Format" }).click();
  await expect(page.getByText("Not formatted")).toBeVisible();

  await open(page, hclScenario(HCL.replace("colour = req", "colour=req")));
  await page.getByRole("button", { name: "Open HCL in its own tab" }).click();
  await page.getByRole("button", { name: "Format" }).click();
  await expect(code(page)).toContainText("colour = req");
  await expect(passes(page)).toContainText("first");
});

test("a finding's fix is a code action, and can be undone", async ({ page }) => {
  await open(page, { ...patchScenario(), "scenario.yaml": "deny:\n  - {apiVersion: v1, kind: ConfigMap}\n" });
  await expect(page.getByRole("status")).toContainText(/^Failed/);
  await page
    .getByRole("region", { name: "Findings" })
    .getByRole("button", { name: /^scenario\.yaml:|^composition\.yaml:/ })
    .first()
    .click();
  await page.getByRole("textbox", { name: /^Editor/ }).press("ControlOrMeta+.");
  await expect(page.locator(".action-widget").first()).toContainText("Grant ConfigMap");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("status")).toContainText("1 resource");
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(page.getByRole("status")).toContainText(/^Failed/);
});
