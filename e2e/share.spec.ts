import { expect, test } from "@playwright/test";
import { strFromU8, unzipSync } from "fflate";
import { readTree } from "../scripts/build/gallery.ts";
import { decodeLink } from "../src/scenario/sharing/link.ts";
import { zipOf } from "../src/scenario/sharing/zip-writing.ts";
import { filesFromTxtar } from "../src/scenario/txtar.ts";
import {
  code,
  expectAccessible,
  goToLine,
  open,
  passes,
  patchScenario,
  renameResource,
  setText,
  tab,
  XR,
} from "./editing.ts";
import { show, status } from "./screen.ts";
import { copiedIssue, downloaded, importFile, openFiles, share, sharedLink } from "./sharing.ts";

const SECRET =
  "apiVersion: v1\nkind: Secret\nmetadata: {name: db, namespace: default}\nstringData: {password: hunter2}\n";

test("a link shows the same trace and selection in a fresh browser", async ({ page, browser }) => {
  await open(page, { ...patchScenario(), "notes.txt": "not read by the run" });
  await renameResource(page, "shared");
  await page.getByRole("radio", { name: "Render" }).click();
  await expect(page.getByRole("radio", { name: "Render" })).toBeChecked();
  await passes(page)
    .getByRole("button", { name: /shared/ })
    .first()
    .click();
  await page.getByRole("tab", { name: "Applied" }).click();
  await share(page);
  await expect(page.getByRole("dialog")).not.toContainText("notes.txt");
  const link = await sharedLink(page);
  const trace = await downloaded(page, "Download trace");

  const other = await (await browser.newContext()).newPage();
  await other.goto(link);
  await expect(passes(other).locator("[aria-current=true]")).toContainText("shared");
  await expect(other.getByRole("tab", { name: "Applied" })).toHaveAttribute("aria-selected", "true");
  await share(other);
  expect(JSON.parse(await downloaded(other, "Download trace"))).toEqual(JSON.parse(trace));
  expect(JSON.parse(trace).world).toBe("render");
  await other.context().close();
});

test("secret values are redacted and listed, unless the user opts out", async ({ page }) => {
  await open(page, { ...patchScenario(), "required-resources.yaml": SECRET });
  await share(page);
  const secretInLink = async () => (await decodeLink(await sharedLink(page))).files.get("required-resources.yaml");
  expect(await secretInLink()).not.toContain("hunter2");
  await expect(page.getByRole("dialog").getByRole("listitem")).toContainText("required-resources.yaml:4");
  await expectAccessible(page, "[role=dialog]");

  const issue = await copiedIssue(page);
  expect(issue).toContain(await sharedLink(page));
  expect(issue).toContain("composition.yaml");
  expect(issue).not.toContain("hunter2");

  await page.getByRole("checkbox", { name: "Redact secret values" }).uncheck();
  expect(await secretInLink()).toBe(SECRET);
});

test("a long link gets a warning", async ({ page }) => {
  const files = patchScenario();
  const noise = Array.from({ length: 1000 }, (_, i) => `# ${Math.sin(i + 1)}\n`).join("");
  await open(page, { ...files, "xr.yaml": files["xr.yaml"] + noise });
  await share(page);
  await expect(page.getByRole("dialog")).toContainText("too long for");
});

test("the files download as txtar, as a ZIP with its command, and as a test", async ({ page }) => {
  await open(page, patchScenario());
  await share(page);
  expect(Object.fromEntries(filesFromTxtar(String(await downloaded(page, "Download txtar"))))).toEqual(patchScenario());
  const entry = (zip, pattern) => strFromU8(Object.entries(unzipSync(zip)).find(([path]) => pattern.test(path))[1]);
  expect(entry(await downloaded(page, "Download ZIP"), /README/)).toContain("crossplane render");
  expect(entry(await downloaded(page, "Save as test"), /expected\//)).toContain("composition-resource-name: bucket");
});

const importZip = async (page, files) => importFile(page, "repo.zip", await zipOf(new Map(Object.entries(files))));
const textIn = (zip) => Object.values(unzipSync(zip)).map((bytes) => strFromU8(bytes));

test("a password that an error quotes is in nothing that Share gives", async ({ page }) => {
  await show(page, readTree("test/inputs/secret-in-an-error"));
  await expect(page.getByRole("main")).toContainText("U0VLUkVUYWFhMTEx");
  await share(page);
  const everything = [
    ...(await decodeLink(await sharedLink(page))).files.values(),
    await copiedIssue(page),
    await downloaded(page, "Download trace"),
    await downloaded(page, "Download txtar"),
    ...textIn(await downloaded(page, "Download ZIP")),
  ].join();
  expect(everything).toContain("conflicting values");
  expect(everything).not.toMatch(/U0VLUkVUYWFhMTEx|SEKRETaaa111/);
});

test("downloads leave out imported files that nothing reads, until they are put in", async ({ page }) => {
  await open(page, patchScenario());
  const golden = "kind: ConfigMap\ndata: {copy: hunter2}\n";
  const strays = { kubeconfig: "users: []\n", "notes.txt": "private\n", "expected/render.yaml": golden };
  await importZip(page, { ...patchScenario("imported"), "required-resources.yaml": SECRET, ...strays });
  await expect(passes(page)).toContainText("imported");
  await share(page);
  await expect(page.getByText(/^Downloads leave out/)).toContainText("kubeconfig");
  expect(textIn(await downloaded(page, "Download ZIP")).join()).not.toMatch(/users:|private|hunter2/);
  await page.getByRole("checkbox", { name: "expected/render.yaml" }).check();
  await sharedLink(page);
  expect(String(await downloaded(page, "Download txtar"))).toContain("data: {copy: REDACTED}");
});

test("a downloaded ZIP comes back as the same files", async ({ page }) => {
  await open(page, patchScenario());
  await share(page);
  const zip = await downloaded(page, "Download ZIP");
  await page.keyboard.press("Escape");
  await importFile(page, "scenario.zip", zip);
  await expect(page.getByRole("tablist", { name: "Files", exact: true }).getByRole("tab")).toHaveText(
    Object.keys(patchScenario()),
  );
  expect(await openFiles(page)).toEqual(patchScenario());
});

test("files that cannot run can be copied as an issue", async ({ page }) => {
  await show(page, { ...patchScenario(), "xr.yaml": `${XR}  a: b: c\n` });
  await share(page);
  expect(await copiedIssue(page)).toMatch(/cannot run these files: `xr.yaml:8.*a: b: c/s);
});

const crd = (kind) => `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: ${kind.toLowerCase()}s.cloud.example.org}
spec:
  group: cloud.example.org
  scope: Namespaced
  names: {kind: ${kind}, plural: ${kind.toLowerCase()}s}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema: {type: object, description: At great length}
`;

test("a link carries one example and the CRDs that it uses, and opens on the selected line", async ({
  page,
  browser,
}) => {
  const base = "{apiVersion: cloud.example.org/v1, kind: Bucket}";
  await open(page, patchScenario());
  await importZip(page, {
    "apis/composition.yaml": patchScenario("stored")["composition.yaml"].replace(/\{apiVersion: v1.*/, base),
    "crds/all.yaml": `${crd("Bucket")}---\n${crd("Queue")}`,
    "examples/a.yaml": XR,
    "examples/b.yaml": XR.replace("shop", "other"),
  });
  await expect(passes(page)).toContainText("stored");
  await goToLine(page, 19);
  await share(page);
  const link = await sharedLink(page);
  const { files } = await decodeLink(link);
  expect([...files.keys()].sort()).toEqual(["apis/composition.yaml", "crds/all.yaml", "examples/a.yaml"]);
  expect(files.get("crds/all.yaml")).toContain("kind: Bucket");
  expect(files.get("crds/all.yaml")).not.toMatch(/Queue|great length/);

  const other = await (await browser.newContext()).newPage();
  await other.goto(link);
  await expect(status(other)).toContainText("1 resource");
  await expect(other.locator(".active-line-number")).toHaveText("19");
  await expect(code(other)).toContainText("stored");
  await other.context().close();
});

test("a link carries the baseline only when asked to, and redacted", async ({ page }) => {
  const box = page.getByRole("checkbox", { name: "Include the baseline" });
  await open(page, { ...patchScenario(), "required-resources.yaml": SECRET });
  await share(page);
  await sharedLink(page);
  await expect(box).toBeHidden();
  await page.keyboard.press("Escape");
  await renameResource(page, "renamed");
  await tab(page, "required-resources.yaml").click();
  await setText(page, SECRET.replace("hunter2", "rotated3").replace("password", "token"));
  await share(page);
  expect((await decodeLink(await sharedLink(page))).baseline).toBeUndefined();
  await box.check();
  const { baseline } = await decodeLink(await sharedLink(page));
  expect(baseline.get("composition.yaml")).toBe(patchScenario()["composition.yaml"]);
  expect(baseline.get("required-resources.yaml")).toContain("password: REDACTED");
});
