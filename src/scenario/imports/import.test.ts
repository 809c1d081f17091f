import { strToU8, zipSync } from "fflate";
import { describe, expect, it } from "vitest";
import { BASIC, composed, composition, filesOf, INSPECTOR_LOG, object } from "../../../test/scenario-samples.ts";
import { loadScenario } from "../load.ts";
import { exportZip } from "../sharing/export.ts";
import { encodeLink } from "../sharing/link.ts";
import { filesToTxtar } from "../txtar.ts";
import { addToScenario } from "./adding.ts";
import { importFiles, importText } from "./import.ts";

const bytesOf = (content) => (typeof content === "string" ? strToU8(content) : content);
const drop = (record) =>
  importFiles(Object.entries(record).map(([path, content]) => ({ path, bytes: bytesOf(content) })));
const zip = (record) =>
  zipSync(Object.fromEntries(Object.entries(record).map(([path, content]) => [path, bytesOf(content)])));
const PNG = Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 0, 0, 0, 1);

it("reads a folder or its ZIP, without the wrapping folder, junk and binaries", async () => {
  const folder = {
    "r/xr.yaml": "a",
    "r/e\u0301 a/b.hcl": "",
    "r/.git/HEAD": "",
    "r/node_modules/x.yaml": "",
    "__MACOSX/r": "",
    "r/logo.png": PNG,
  };
  for (const { files, notes } of [await drop(folder), await drop({ "r.zip": zip(folder) })]) {
    expect([...files.keys()]).toEqual(["xr.yaml", "é a/b.hcl"]);
    expect(notes).toEqual(["Skipped files that are not UTF-8 text: logo.png."]);
  }
});

it("keeps a large repository's YAML and code", async () => {
  const sources = Object.fromEntries(Array.from({ length: 2500 }, (_, i) => [`pkg/${i}.go`, ""]));
  expect((await drop({ ...sources, ...BASIC })).files).toEqual(filesOf(BASIC));
});

describe("refuses", () => {
  const good = zip({ "a.yaml": "a: 1\n".repeat(100) });
  const bomb = zip({ "a.yaml": new Uint8Array(40 * 1024 * 1024) });
  const lying = bomb.slice();
  new DataView(lying.buffer).setUint32(lying.length - 22 - 52 + 24, 100_000, true);
  it.each([
    [zip({ "../a.yaml": "" }), /leaves its folder/],
    [zip({ "/a.yaml": "" }), /absolute/],
    [good.subarray(0, -30), /cut off/],
    [good.with(38, good[38] ^ 1), /damaged/],
    [bomb, /limit of 16 MB/],
    [lying, /does not match its size/],
    [PNG, /binary file/],
  ])("%#", (bytes, message) => expect(drop({ thing: bytes })).rejects.toThrow(message));

  it("text that is nothing it knows", () => expect(importText("hello")).rejects.toThrow("not a share link"));
});

it("tells pasted things apart", async () => {
  const files = filesOf(BASIC);
  const url = `https://example.org/#${await encodeLink({ files, world: "render", crossplane: "v2.3" })}`;
  expect((await importText(`[Open this scenario in Fixpoint](${url})\n\nmore`)).link).toEqual({
    files,
    world: "render",
    crossplane: "v2.3",
  });
  expect(await importText(filesToTxtar(files))).toEqual({ files, notes: [], packed: true });
  expect(loadScenario((await importText(Object.values(BASIC).join("---\n"))).files).scenario.xrs).toHaveLength(1);
  expect([...(await importText(INSPECTOR_LOG)).files.keys()]).toEqual(["inspector.jsonl"]);
  expect([...(await importText('resource "a" {\n}\n')).files.keys()]).toEqual(["main.hcl"]);
  expect([...(await importText("package app\n")).files.keys()]).toContain("module/cue.mod/module.cue");
});

it("adds pasted objects to the files of their roles", async () => {
  const imported = await importText(
    [object("App", "new"), composed("b"), object("Team", "t", "size: 2\n")].join("---\n"),
  );
  expect(imported.partial).toBe(true);
  const current = filesOf({
    ...BASIC,
    "required-resources.yaml": `${object("Team", "t")}---\n# mine\n${object("Team", "u")}`,
  });
  expect(Object.fromEntries(addToScenario(current, imported.files))).toEqual({
    ...BASIC,
    "xr.yaml": object("App", "new"),
    "observed-resources.yaml": composed("b"),
    "required-resources.yaml": `# mine\n${object("Team", "u")}---\n${object("Team", "t", "size: 2\n")}`,
  });
});

describe("pasting", () => {
  const paste = async (files, text) => addToScenario(filesOf(files), (await importText(text)).files);
  const names = (documents) => documents.map(({ object }) => object.metadata.name).sort();
  const configMap = (name) => object("ConfigMap", name, "", "v1");
  const whole = { "pasted.yaml": [...Object.values(BASIC), configMap("a"), composed("b")].join("---\n") };

  it("into a pasted scenario keeps its other objects in the run", async () => {
    const { scenario } = loadScenario(await paste(whole, `${configMap("c")}---\n${composed("d")}`));
    expect(names(scenario.required)).toEqual(["a", "c"]);
    expect(scenario.observed).toHaveLength(2);
  });

  it("an XR or a Composition replaces the example's own, wherever that is", async () => {
    const { scenario } = loadScenario(await paste(whole, `${object("App", "mine")}---\n${composition("App", "new")}`));
    expect([scenario.xrs, scenario.compositions, scenario.required].map(names)).toEqual([["mine"], ["new"], ["a"]]);
  });

  it("an XR of another kind makes it the XR, and an object that the code names stays an object", async () => {
    const xr = object("Database", "mine", "spec: {size: 1}\n", "acme.io/v1");
    expect((await paste(BASIC, xr)).get("xr.yaml")).toBe(xr);
    const looksUp = { ...BASIC, "composition.yaml": `${composition()}# acme.io/v1 Database\n` };
    expect((await paste(looksUp, xr)).get("required-resources.yaml")).toBe(xr);
  });

  it("an archive with no Composition is no part of what is open", async () =>
    expect((await importText(`-- xr.yaml --\n${BASIC["xr.yaml"]}`)).partial).toBeUndefined());
});

it.each([BASIC, { ...BASIC, "README.md": "mine" }])("an exported ZIP comes back as the same files", async (record) =>
  expect((await drop({ "a.zip": await exportZip(filesOf(record)) })).files).toEqual(filesOf(record)),
);

it("reads the names that macOS writes in UTF-8 without saying so", async () => {
  const bytes = zip({ "é.yaml": "a" });
  const view = new DataView(bytes.buffer);
  for (const at of [6, view.getUint32(bytes.length - 6, true) + 8]) view.setUint16(at, 0, true);
  expect([...(await drop({ "a.zip": bytes })).files.keys()]).toEqual(["é.yaml"]);
});

it("runs a cuefn module on its first test case", async () => {
  const sections = {
    "xr.yaml": BASIC["xr.yaml"],
    "environment.yaml": "tier: gold\n",
    "1/observed.yaml": composed("b"),
    "1/want.cue": "a: 1\n",
  };
  const { files } = await drop({
    "m/cue.mod/module.cue": 'module: "example.org/m@v0"',
    "m/tests/a.txtar": filesToTxtar(filesOf(sections)),
  });
  const { settings, observed } = loadScenario(files).scenario;
  expect(settings.context).toEqual({ "apiextensions.crossplane.io/environment": { tier: "gold" } });
  expect(observed).toHaveLength(1);
});
