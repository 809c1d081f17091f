import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { parseAllDocuments } from "yaml";
import { fixpoint, folderWith } from "../cli/command.ts";
import { startApiServer } from "./api-server.ts";
import { CRDS, OBJECTS, PASSWORD, TOKEN } from "./objects.ts";

let server: Awaited<ReturnType<typeof startApiServer>>;

beforeAll(async () => {
  server = await startApiServer();
  const apply = (items) =>
    server.kubectl(["apply", "-f", "-"], JSON.stringify({ apiVersion: "v1", kind: "List", items }));
  apply(CRDS);
  server.kubectl(["wait", "--for=condition=Established", "crd", "--all"]);
  apply(OBJECTS);
});
afterAll(() => server?.stop());

async function capture(...args) {
  const cwd = folderWith();
  const result = await fixpoint(["capture", ...args], cwd, server.env);
  const read = (path) => readFileSync(join(cwd, "out", path), "utf8");
  return {
    ...result,
    cwd,
    read,
    names: (path) => parseAllDocuments(read(path)).map((document) => document.getIn(["metadata", "name"])),
    everything: () =>
      readdirSync(join(cwd, "out"), { recursive: true })
        .filter((path) => path.endsWith(".yaml"))
        .map(read)
        .join(""),
  };
}

const spellings = (secret) => [secret, Buffer.from(secret).toString("base64")];

test("takes an XR with its revision, nested XR, CRDs and version, and follows chained lookups", async () => {
  const { status, stderr, cwd, read, names } = await capture("app/cart", "-n", "shop", "out");
  expect(status, stderr).toBe(0);
  expect(names("xr.yaml")).toEqual(["cart"]);
  expect(names("composition.yaml")).toEqual(["app", "store"]);
  expect(read("composition.yaml")).not.toContain("a later revision");
  expect(names("xrd.yaml")).toEqual(["apps.example.org", "stores.example.org"]);
  expect(names("functions.yaml")).toEqual(["templates"]);
  expect(read("functions.yaml")).not.toContain("annotations");
  expect(names("observed-resources.yaml")).toEqual(["cart-store", "cart-bucket"]);
  expect(names("required-resources.yaml")).toEqual(["bucket", "payments", "fallback", "gold"]);
  expect(names("credentials.yaml")).toEqual(["registry"]);
  expect(readdirSync(join(cwd, "out/crds"))).toEqual(["buckets.cloud.example.org.yaml", "teams.example.org.yaml"]);
  expect(read("scenario.yaml")).toContain("crossplane: v2.3\n");

  const traced = await fixpoint(["trace", "out", "--json"], cwd);
  const { reconciles } = JSON.parse(traced.stdout);
  expect(reconciles.flatMap(({ error, deleted }) => [error ?? [], deleted].flat())).toEqual([]);
  expect(reconciles.findLast(({ xr }) => xr === "shop/cart-store").composed.bucket.metadata.name).toBe("cart-bucket");
});

test("redacts secret values and their copies, unless told to keep them", async () => {
  const redacted = await capture("app/cart", "-n", "shop", "out");
  const said = redacted.everything() + redacted.stdout + redacted.stderr;
  for (const secret of [PASSWORD, TOKEN].flatMap(spellings)) expect(said).not.toContain(secret);
  const kept = await capture("app/cart", "-n", "shop", "out", "--keep-secrets");
  expect(kept.everything()).toContain(spellings(TOKEN)[1]);
});

test("prints a link when there is no folder", async () => {
  const { status, stdout, cwd, everything, names } = await capture("apps.example.org/cart", "--namespace", "shop");
  expect(status).toBe(0);
  expect((await fixpoint(["unpack", stdout.trim(), "out"], cwd)).status).toBe(0);
  expect(names("required-resources.yaml")).toContain("gold");
  for (const secret of [PASSWORD, TOKEN].flatMap(spellings)) expect(everything()).not.toContain(secret);
});

test("follows a claim to its XR", async () => {
  const { status, stderr, cwd, names } = await capture("queue/jobs", "-n", "shop", "out");
  expect(status, stderr).toBe(0);
  expect(names("xr.yaml")).toEqual(["jobs-x7k2p"]);
  expect((await fixpoint(["trace", "out"], cwd)).status).toBe(0);
});

test("keeps what it could read, and names what it could not", async () => {
  const { status, stderr, read, names } = await capture("app/cart", "-n", "shop", "--context", "developer", "out");
  expect(status).toBe(1);
  expect(stderr).toMatch(/could not read Secret objects: .*User "developer" cannot get resource "secrets"/);
  expect(stderr).toContain("could not read Crossplane's Deployment");
  expect(read("scenario.yaml")).toMatch(/# Incomplete: could not read Secret/);
  expect(names("observed-resources.yaml")).toEqual(["cart-store", "cart-bucket"]);
  expect(names("required-resources.yaml")).toEqual(["payments", "fallback", "gold"]);
});

test.each([
  [["app/nobody", "-n", "shop"], "there is no app/nobody in namespace shop"],
  [["app/cart"], "name that with -n"],
  [["nothing/cart"], "doesn't have a resource type"],
  [["configmap/gold", "-n", "shop"], "ConfigMap shop/gold is neither an XR nor a claim"],
  [["app/--all-namespaces"], "there is no app/--all-namespaces"],
  [["app/cart", "--context", "elsewhere"], "elsewhere"],
  [["cart"], "expected KIND/NAME"],
])("refuses %j, and writes nothing", async (args, message) => {
  const { status, stderr, cwd } = await capture(...args, "out");
  expect(stderr).toContain(message);
  expect(status).toBe(2);
  expect(existsSync(join(cwd, "out"))).toBe(false);
});

test("says so when there is no kubectl", async () => {
  const { status, stderr } = await fixpoint(["capture", "app/cart"], folderWith(), {
    ...server.env,
    PATH: folderWith(),
  });
  expect(status).toBe(2);
  expect(stderr).toContain("kubectl, which is not on the PATH");
});

test("a change can be tried against a capture, in a copy or in a repository", async () => {
  const { cwd, read } = await capture("app/cart", "-n", "shop", "out");
  const edited = read("composition.yaml")
    .replace("eu-west-1", "eu-north-1")
    .replace(/ *versioned: true\n/, "");
  cpSync(join(cwd, "out"), join(cwd, "new"), { recursive: true });
  writeFileSync(join(cwd, "new/composition.yaml"), edited);
  const changed = [
    { resource: "store/bucket", path: "spec.forProvider.region", before: "eu-west-1", after: "eu-north-1" },
    { resource: "store/bucket", path: "spec.forProvider.versioned", before: true, after: null },
  ];
  const diff = async () => JSON.parse((await fixpoint(["diff", "out", "new", "--json"], cwd)).stdout).examples;
  expect(await diff()).toMatchObject([{ name: "cart", created: [], deleted: [], changed }]);
  for (const name of ["xr", "observed-resources", "required-resources", "credentials", "scenario"])
    rmSync(join(cwd, `new/${name}.yaml`));
  expect(await diff()).toMatchObject([{ name: "cart", created: [], deleted: [], changed }]);
});

test("only ever reads", async () => {
  await capture("app/cart", "-n", "shop");
  expect(server.verbs().sort()).toEqual(["get", "list"]);
});
