import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { BASIC, filesOf } from "../../../test/scenario-samples.ts";
import { decodeLink, encodeLink, isLink, lengthWarnings, linkUrl } from "./link.ts";

const FIXTURES = new URL("../../../test/fixtures/links/", import.meta.url);
const shared = { files: filesOf(BASIC), world: "render", crossplane: "v2.3", selection: { pass: 1 } };
const fragment = await encodeLink(shared);
const reasonOf = (link) =>
  decodeLink(link).then(
    () => "opened",
    (error) => error.reason,
  );

function linkOf(payload) {
  const data = gzipSync(
    typeof payload === "string" ? payload : JSON.stringify({ world: "render", crossplane: "v2.4", ...payload }),
  ).toString("base64url");
  return `#v1.${data.length}.${data}`;
}

it.each(readdirSync(FIXTURES))("still reads the released link %s", async (name) => {
  const { link, files, ...rest } = JSON.parse(readFileSync(new URL(name, FIXTURES), "utf8"));
  expect(await decodeLink(link)).toEqual({ files: filesOf(files), ...rest });
});

it.each([
  fragment,
  `#${fragment}`,
  linkUrl("http://localhost:5173/a/b?c=d#old", fragment),
  ` <https://example.org/#${fragment}>.\n`,
  `https://example.org/#${fragment.replace(/.{70}/g, "$&\r\n")}`,
  `https://example.org/%23${fragment}`,
])("opens spelling %#", async (link) => {
  expect(isLink(link)).toBe(true);
  expect(await decodeLink(link)).toEqual(shared);
});

it("takes no folder or YAML for a link", () => {
  expect(["v1", "v1.2", "apis/v1.20", "# v1.2\na: 1", "a: b #v1.2"].filter(isLink)).toEqual([]);
});

describe("says what is wrong", () => {
  it("wherever a link is cut off", async () => {
    for (let length = 2; length < fragment.length; length++)
      expect(await reasonOf(`#${fragment.slice(0, length)}`)).toBe("cut-off");
  });

  it.each([
    ["corrupt", `${fragment.slice(0, 60)}${fragment[60] === "A" ? "B" : "A"}${fragment.slice(61)}`],
    ["corrupt", `${fragment.slice(0, 60)}!${fragment.slice(61)}`],
    ["corrupt", linkOf("not json")],
    ["corrupt", linkOf({ files: [["../a", ""]] })],
    ["corrupt", linkOf({ files: [["a", 1]] })],
    ["newer", "#v2.anything"],
    ["newer", linkOf({ files: [], crossplane: "v9.0" })],
    ["too-large", linkOf({ files: Array.from({ length: 2001 }, (_, i) => [`${i}`, ""]) })],
    ["opened", linkOf({ files: Array.from({ length: 2000 }, (_, i) => [`${i}`, ""]) })],
    ["too-large", linkOf({ files: [["a", "a".repeat(16 * 1024 * 1024 + 1)]] })],
    ["too-large", linkOf(`[${"[],".repeat(1e6)}[]]`)],
  ])("%s %#", async (reason, link) => expect(await reasonOf(link)).toBe(reason));

  it("for a link that would unpack to gigabytes", async () => {
    const { deflateRawSync, constants } = await import("node:zlib");
    const block = deflateRawSync(Buffer.alloc(8 * 1024 * 1024, 32), { finishFlush: constants.Z_FULL_FLUSH });
    const data = Buffer.concat([gzipSync("").subarray(0, 10), ...Array(512).fill(block)]).toString("base64url");
    expect(await reasonOf(`#v1.${data.length}.${data}`)).toBe("too-large");
  });
});

it("drops a selection that is not small", async () => {
  expect(await decodeLink(linkOf({ files: [], selection: { a: "a".repeat(5000) } }))).not.toHaveProperty("selection");
});

it("warns where a link is too long", () => {
  expect(lengthWarnings("a".repeat(2000))).toEqual([]);
  expect(lengthWarnings("a".repeat(2001)).join()).not.toMatch("GitHub");
  expect(lengthWarnings("a".repeat(70_000)).join()).toMatch(/70,000 characters.*Slack.*GitHub issue/);
});
