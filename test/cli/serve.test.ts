import { once } from "node:events";
import { readdirSync, readFileSync, renameSync, symlinkSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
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

const saving = (files, headers) => ({ method: "PUT", body: JSON.stringify({ files }), headers });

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
  expect((await ask("/api/files", saving({ "xr.yaml": "" }, { origin: "null" }))).statusCode).toBe(403);
  expect(readFileSync(join(folder, "xr.yaml"), "utf8")).toBe("a: 1\n");
});

test("reads and writes nothing outside the folder", async () => {
  const outside = folderWith({ "private.yaml": "secret: 1\n", "served/xr.yaml": "a: 1\n" });
  symlinkSync(join(outside, "private.yaml"), join(outside, "served/linked.yaml"));
  symlinkSync(outside, join(outside, "served/up"));
  const ask = await serve(join(outside, "served"));
  const stream = events(await ask("/api/files"));
  expect(Object.keys((await stream.next()).value.files)).toEqual(["xr.yaml"]);
  await stream.return();
  for (const path of ["/../cli/fixpoint.js", "/%2e%2e/cli/fixpoint.js", "/assets/..%2f..%2fcli/fixpoint.js"]) {
    expect((await ask(path)).statusCode).toBe(404);
  }
  for (const path of ["../new.yaml", "up/new.yaml", "linked.yaml", join(outside, "new.yaml")]) {
    expect((await ask("/api/files", saving({ [path]: "x" }))).statusCode).toBe(400);
  }
  expect(readdirSync(outside)).toEqual(["private.yaml", "served"]);
  expect(readFileSync(join(outside, "private.yaml"), "utf8")).toBe("secret: 1\n");

  expect((await ask("/api/files", saving({ "more/a.yaml": "b: 2\n" }))).statusCode).toBe(204);
  expect(readFileSync(join(outside, "served/more/a.yaml"), "utf8")).toBe("b: 2\n");
});

test("without a folder it offers no files, and relays only to the functions that it was given", async () => {
  const ask = await serve();
  expect((await ask("/api/files")).statusCode).toBe(404);
  expect(await text(await ask("/api/functions/anything", { method: "POST" }))).toContain("no address is known");
});
