import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { encodeLink } from "../src/scenario/sharing/link.ts";

export const XR = `apiVersion: example.org/v1
kind: App
metadata:
  name: shop
  namespace: default
spec:
  colour: teal
`;

function composition(functionRef, input) {
  return `# A comment that must survive.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: app
spec:
  compositeTypeRef:
    apiVersion: example.org/v1
    kind: App
  mode: Pipeline
  pipeline:
    - step: compose
      functionRef:
        name: ${functionRef}
      input:
${input.replace(/^(?=.)/gm, "        ")}    - step: ready
      functionRef:
        name: function-auto-ready
`;
}

/** Needs no WebAssembly, so it runs at once. */
export function patchScenario(resource = "bucket") {
  const input = `apiVersion: pt.fn.crossplane.io/v1beta1
kind: Resources
resources:
  - name: ${resource}
    base: {apiVersion: v1, kind: ConfigMap}
`;
  return { "composition.yaml": composition("function-patch-and-transform", input), "xr.yaml": XR };
}

export const HCL = `-- main.hcl --
locals {
  colour = req.composite.spec.colour
}
resource first {
  body = { apiVersion = "v1", kind = "ConfigMap", data = { colour = colour } }
}
resource second {
  body = { apiVersion = "v1", kind = "ConfigMap", data = { id = req.resource.first.status.id } }
}
`;

export function hclScenario(code = HCL) {
  const input = `apiVersion: hcl.fn.crossplane.io/v1beta1\nkind: HclInput\nsource: Inline\nhcl: |\n${code.replace(/^(?=.)/gm, "  ")}`;
  return { "composition.yaml": composition("function-hcl", input), "xr.yaml": XR };
}

export function templateScenario() {
  const input = `apiVersion: gotemplating.fn.crossplane.io/v1beta1
kind: GoTemplate
source: Inline
inline:
  template: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      annotations:
        {{ setResourceNameAnnotation "templated" }}
`;
  return { "composition.yaml": composition("function-go-templating", input), "xr.yaml": XR };
}

export function cueModule(name = '"first"') {
  return `package app

import "list"

#API: {group: "example.org", version: "v1", kind: "App", plural: "apps"}
#Spec: {
	// The colour of the shop front.
	colour: string
	size:   int | *1
}
out: {
	input: spec: #Spec
	input: metadata: {...}
	_few: list.Range(0, 2, 1)
	resources: (${name}): object: {apiVersion: "v1", kind: "ConfigMap"}
}
`;
}

export function cueScenario(code = cueModule()) {
  const module = 'module: "example.org/app@v0"\nlanguage: version: "v0.16.0"\n';
  return { "app/app.cue": code, "app/cue.mod/module.cue": module, "xr.yaml": XR };
}

export async function linkTo(files, rest = {}) {
  const shared = { files: new Map(Object.entries(files)), world: "cluster", crossplane: "v2.4", ...rest };
  return `./#${await encodeLink(shared)}`;
}

export const passes = (page) => page.locator('[aria-label^="Passes of step"]').first();
export const code = (page) => page.locator(".editor-host .view-lines");
export const tab = (page, name) => page.getByRole("tablist", { name: "Files" }).getByRole("tab", { name, exact: true });

export async function open(page, files) {
  await page.goto(await linkTo(files));
  await expect(page.getByRole("status")).toContainText(/resource/);
  await expect(code(page)).toBeVisible();
}

/** Puts the cursor at the end of a line, counted from 1. */
export async function goToLine(page, line) {
  await page.getByRole("textbox", { name: /^Editor/ }).focus();
  await page.keyboard.press("ControlOrMeta+Home");
  for (let i = 1; i < line; i++) await page.keyboard.press("ArrowDown");
  await page.keyboard.press("End");
}

/** Pastes over the text of the tab on screen. */
export async function setText(page, text) {
  const input = page.getByRole("textbox", { name: /^Editor/ });
  await input.focus();
  await page.keyboard.press("ControlOrMeta+A");
  await input.evaluate((element, pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", pasted);
    element.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, text);
}

export async function renameResource(page, name) {
  await setText(page, patchScenario(name)["composition.yaml"]);
}

export async function expectAccessible(page, selector) {
  await expect(page.locator(selector)).toBeVisible();
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await expect(page.locator("html")).toHaveAttribute("data-theme", colorScheme);
    const { violations } = await new AxeBuilder({ page }).include(selector).analyze();
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
  }
}
