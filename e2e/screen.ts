import { expect } from "@playwright/test";
import { readTree } from "../scripts/build/gallery.ts";
import { linkTo, XR } from "./editing.ts";

export const status = (page) => page.getByRole("status");
export const table = (page, step) => page.getByRole("table", { name: `Passes of step ${step}`, exact: true });
export const details = (page) => page.getByRole("region", { name: "Details" });
export const timeline = (page) => page.getByRole("group", { name: "Timeline" });

/** The cell of a row, such as "Desired", in a pass counted from 1. */
export function cell(passes, row, pass) {
  const header = passes.page().getByRole("rowheader", { name: new RegExp(`^${row}`) });
  return passes
    .getByRole("row")
    .filter({ has: header })
    .getByRole("cell")
    .nth(pass - 1);
}

export const entry = (passes, row, pass, name) => cell(passes, row, pass).getByRole("button", { name }).first();

export const example = (name) => readTree(`examples/gallery/${name}`);

export function recorded(name) {
  return Object.fromEntries(
    Object.entries(readTree(`test/recorded/${name}`)).filter(([path]) => !path.startsWith("expected/")),
  );
}

export async function show(page, files, rest) {
  await page.goto(await linkTo(files, rest));
  await expect(status(page)).not.toContainText("Starting");
}

/** The tabs about the whole reconcile are behind a button while a part of it is selected. */
export async function showTab(page, name) {
  const widen = details(page).getByRole("button", { name: "Whole reconcile" });
  if (["Result", "Why it ran", "Dependencies"].includes(name) && (await widen.isVisible())) await widen.click();
  await details(page).getByRole("tab", { name, exact: true }).click();
}

/** Each step is its name, its function and its input. */
export function pipeline(...steps) {
  const composition = {
    apiVersion: "apiextensions.crossplane.io/v1",
    kind: "Composition",
    metadata: { name: "app" },
    spec: {
      compositeTypeRef: { apiVersion: "example.org/v1", kind: "App" },
      mode: "Pipeline",
      pipeline: steps.map(([step, name, input]) => ({ step, functionRef: { name }, input })),
    },
  };
  return { "composition.yaml": JSON.stringify(composition, null, 2), "xr.yaml": XR };
}

export function patchStep(name, resources) {
  return [
    name,
    "function-patch-and-transform",
    { apiVersion: "pt.fn.crossplane.io/v1beta1", kind: "Resources", resources },
  ];
}

export function templateStep(name, template) {
  const input = {
    apiVersion: "gotemplating.fn.crossplane.io/v1beta1",
    kind: "GoTemplate",
    source: "Inline",
    inline: { template },
  };
  return [name, "function-go-templating", input];
}

const BUCKET = `apiVersion: example.org/v1
kind: Bucket
metadata:
  annotations:
    {{ setResourceNameAnnotation "bucket" }}
spec:
  owner: {{ .observed.composite.resource.metadata.name }}
  colour: grey
`;

export function threeSteps(template = BUCKET) {
  const patches = [
    {
      fromFieldPath: "spec.colour",
      toFieldPath: "spec.colour",
      transforms: [{ type: "map", map: { teal: "#008080" } }],
    },
    { fromFieldPath: "spec.size", toFieldPath: "spec.size" },
  ];
  return pipeline(templateStep("draft", template), patchStep("paint", [{ name: "bucket", patches }]), [
    "ready",
    "function-auto-ready",
  ]);
}
