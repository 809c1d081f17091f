import { expect, it } from "vitest";
import { readFolder, traceOf } from "../../test/scenarios.ts";
import { applyEdits, cleanText } from "../kube/text.ts";
import { decodeFile } from "./decode.ts";
import { filesRead } from "./files-read.ts";
import { loadScenario } from "./load.ts";

const CASES = ["cue-imports", "hcl-network", "template-filesystem"];
const folderOf = (name) => readFolder(`test/recorded/render/${name}`);
const saved = (files, save) =>
  new Map([...files].map(([path, text]) => [path, save(`\uFEFF${text.replaceAll("\n", "\r\n")}`)]));

/** A fix's offsets are those of the file as it was saved, so fixes are compared by the text that they give. */
async function outcomeOf(files) {
  const trace = await traceOf(files);
  const fixed = ({ edits }) => edits.map((edit) => cleanText(applyEdits(files.get(edit.file) ?? "", [edit])));
  return { ...trace, findings: trace.findings.map((finding) => ({ ...finding, fixes: finding.fixes?.map(fixed) })) };
}

it.each(CASES)("%s gives the same trace as Windows saves it, and from the files that a link carries", async (name) => {
  const files = folderOf(name);
  const clean = await outcomeOf(files);
  expect(clean.reconciles[0].error).toBeUndefined();
  expect(await outcomeOf(saved(files, (text) => text))).toEqual(clean);
  expect(await outcomeOf(saved(files, (text) => decodeFile(Buffer.from(text, "utf16le"))))).toEqual(clean);
  const carried = filesRead(loadScenario(files).scenario).map((path) => [path, files.get(path)]);
  expect(await outcomeOf(new Map(carried))).toEqual(clean);
});
