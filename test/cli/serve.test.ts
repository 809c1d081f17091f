import { once } from "node:events";
import { readdirSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { folderId } from "../../src/cli/serve/folder-id.ts";
import { folderWith, start } from "./command.ts";

async function serve(...args) {
  const [line] = await once(start(["serve", ...args, "--port", "0"]).stdout, "data");
  const url = new URL(String(line).trim());
  expect(url.hostname).toBe("127.0.0.1");
  return async (path, { body, ...options } = {}) => {
    const [response] = await once(
      request({ host: url.hostname, port: url.port, path, ...options }).end(body),
      "response",
    );
    onTestFinished(() => void response.destroy());
    return response;
  };
}

async function* events(response) {
  for await (const line of createInterface({ input: response.on("error", () => {}) }))
    if (line) yield JSON.parse(line.slice("data: ".length));
}

const saving = (folder, files, headers) => ({
  method: "PUT",
  body: JSON.stringify({ folder: folderId(folder), files: files.map((file) => ({ base: null, ...file })) }),
  headers,
});

test("sends the folder's files, and again when an editor saves by renaming", async () => {
  const folder = folderWith({ "xr.yaml": "a: 1\n", ".env": "TOKEN=1" });
  const ask = await serve(folder);
  expect(await text(await ask("/"))).toContain('<meta name="fixpoint-serve" content="folder">');
  const stream = events(await ask("/api/files"));
  expect((await stream.next()).value.files).toEqual({ "xr.yaml": "a: 1\n" });
  writeFileSync(join(folder, ".xr.swp"), "a: 2\n");
  renameSync(join(folder, ".xr.swp"), join(folder, "xr.yaml"));
  expect((await stream.next()).value.files).toEqual({ "xr.yaml": "a: 2\n" });
  await stream.return();
});

test("refuses another Host or Origin", async () => {
  const folder = folderWith({ "xr.yaml": "a: 1\n" });
  const ask = await serve(folder);
  expect((await ask("/", { headers: { host: "other.invalid" } })).statusCode).toBe(403);
  expect((await ask("/api/files", { headers: { origin: "http://other.invalid" } })).statusCode).toBe(403);
  expect(
    (await ask("/api/files", saving(folder, [{ path: "xr.yaml", base: "a: 1\n", text: "" }], { origin: "null" })))
      .statusCode,
  ).toBe(403);
  expect(readFileSync(join(folder, "xr.yaml"), "utf8")).toBe("a: 1\n");
});

test("reads and writes nothing outside the folder", async () => {
  const outside = folderWith({ "private.yaml": "secret: 1\n", "served/xr.yaml": "a: 1\n" });
  symlinkSync(join(outside, "private.yaml"), join(outside, "served/linked.yaml"));
  symlinkSync(outside, join(outside, "served/up"));
  const ask = await serve(join(outside, "served"));
  const stream = events(await ask("/api/files"));
  const { files } = (await stream.next()).value;
  expect(files).toEqual({ "xr.yaml": "a: 1\n", "linked.yaml": expect.stringContaining("leads out of the folder") });
  expect(files["linked.yaml"]).not.toContain("secret");
  await stream.return();
  for (const path of ["/../cli/fixpoint.js", "/%2e%2e/cli/fixpoint.js", "/assets/..%2f..%2fcli/fixpoint.js"]) {
    expect((await ask(path)).statusCode).toBe(404);
  }
  for (const path of ["../new.yaml", "up/new.yaml", "linked.yaml", join(outside, "new.yaml")]) {
    expect((await ask("/api/files", saving(join(outside, "served"), [{ path, text: "x" }]))).statusCode).toBe(400);
  }
  expect(readdirSync(outside)).toEqual(["private.yaml", "served"]);
  expect(readFileSync(join(outside, "private.yaml"), "utf8")).toBe("secret: 1\n");

  expect(
    (await ask("/api/files", saving(join(outside, "served"), [{ path: "more/a.yaml", text: "b: 2\n" }]))).statusCode,
  ).toBe(204);
  expect(readFileSync(join(outside, "served/more/a.yaml"), "utf8")).toBe("b: 2\n");
});

test("writes nothing unless every base is what is on disk, in the folder that the page means", async () => {
  const folder = folderWith({ "a.yaml": "a: 1\n", "b.yaml": "b: 2\n", ".env": "x" });
  const ask = await serve(folder);
  const edit = { path: "a.yaml", base: "a: 1\n", text: "a: 2\n" };
  for (const stale of [{ path: "b.yaml", base: "b: 1\n" }, { path: ".env" }, { path: "gone.yaml", base: "" }]) {
    const response = await ask("/api/files", saving(folder, [edit, { ...stale, text: "mine" }]));
    expect([response.statusCode, await text(response)]).toEqual([409, `${stale.path} changed on disk in the meantime`]);
  }
  expect(await text(await ask("/api/files", saving(folderWith(), [edit])))).toContain("another folder");
  expect(readFileSync(join(folder, "a.yaml"), "utf8")).toBe("a: 1\n");
});

test("follows a folder that is replaced whole", async () => {
  const parent = folderWith({ "served/xr.yaml": "a: 1\n", "next/xr.yaml": "a: 2\n" });
  const stream = events(await (await serve(join(parent, "served")))("/api/files"));
  const until = async (wanted) => {
    while ((await stream.next()).value.files?.["xr.yaml"] !== wanted);
  };
  await until("a: 1\n");
  rmSync(join(parent, "served"), { recursive: true });
  renameSync(join(parent, "next"), join(parent, "served"));
  await until("a: 2\n");
  writeFileSync(join(parent, "served/xr.yaml"), "a: 3\n");
  await until("a: 3\n");
  expect((await stream.return()).done).toBe(true);
});

test("without a folder it offers no files, and relays only to the functions that it was given", async () => {
  const ask = await serve();
  expect((await ask("/api/files")).statusCode).toBe(404);
  expect(await text(await ask("/api/functions/anything", { method: "POST" }))).toContain("no address is known");
});

test("sends the CRDs of --crds that the folder uses", async () => {
  const crd =
    "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nspec:\n  group: example.org\n  names:\n    kind: Bucket\n";
  const folder = folderWith({ "bucket.yaml": "apiVersion: example.org/v1\nkind: Bucket\n" });
  const stream = events(await (await serve(folder, "--crds", folderWith({ "all.yaml": crd })))("/api/files"));
  expect(Object.values((await stream.next()).value.files).join()).toContain(crd);
  await stream.return();
});
