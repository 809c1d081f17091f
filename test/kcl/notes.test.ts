import { expect, test } from "vitest";
import { implementation } from "../../src/functions/kcl/index.ts";
import { languages } from "../languages.ts";
import { call, meta, resource, setUp } from "./step.ts";

test("each resource has its line, through helpers, loops and schemas", async () => {
  const { notes, lineOf } = await call(`
oxr = option("params").oxr
schema Queue:
    apiVersion: str = "example.org/v1"
    kind: str = "Queue"
    metadata: any
_named = lambda name { {annotations = {"krm.kcl.dev/composition-resource-name" = name}} }
_bucket = lambda name { {apiVersion = "example.org/v1", kind = "Bucket", metadata = _named(name)} }
_items: [any] = [
    _bucket("logs")
    _bucket(oxr.metadata.name + "-data")
]
_items += [Queue {metadata = _named("queue-{}".format(i))} for i in range(oxr.spec.size)]
_items += [Queue {metadata.name = "dead-\${oxr.spec.size}"}]
items = _items
`);
  expect(notes.resources.map(({ name, range }) => [name, lineOf(range).slice(0, 30)])).toEqual([
    ["logs", '_bucket("logs")'],
    ["demo-data", '_bucket(oxr.metadata.name + "-'],
    ["queue-0", "_items += [Queue {metadata = _"],
    ["queue-1", "_items += [Queue {metadata = _"],
    ["dead-2", "_items += [Queue {metadata.nam"],
  ]);
});

test.each([
  ["a = 1\nb = = 2\nc = 3", "b = = 2", "expected one of", true],
  ["a = 1\nb: int = 's'", "b: int = 's'", "expected int, got str(s)", true],
  ["a = 1\nb = [1][3]", "b = [1][3]", "list index out of range: 3", undefined],
  [
    'schema A:\n    x: int\n    check:\n        x > 1, "too small"\nb = A {x = 0}',
    "b = A {x = 0}",
    "too small",
    undefined,
  ],
])("the error in %j is on its own line", async (source, line, message, unparsed) => {
  const { notes, lineOf } = await call(source);
  const [error] = notes.errors;
  expect([lineOf(error.range), error.unparsed]).toEqual([line, unparsed]);
  expect(error.message).toContain(message);
});

const GUARDED = `
_params = option("params")
_id = lambda name { _params.ocds[name]?.Resource?.status?.atProvider?.id }
_items = [${resource("vpc")}]
if _id("vpc"):
    _items += [${resource("subnet")}]
_backup = ${resource("backup")}
items = _items + ([_backup] if _params.oxr.spec.backup and _id("vpc") else [])
`;

test("a guard says what it waits for, unless the XR switches it off", async () => {
  const { notes } = await call(GUARDED);
  const resource = { name: "vpc", path: ["status", "atProvider", "id"] };
  expect(notes.withheld).toMatchObject([
    { name: "subnet", waitsFor: [{ text: '_id("vpc")', resource }] },
    { name: "backup", switchedOff: true },
  ]);
  expect(notes.withheld[0].switchedOff).toBeUndefined();
  const later = await call(GUARDED, {
    observed: { resources: { vpc: { resource: { status: { atProvider: { id: "1" } } } } } },
  });
  expect(later.notes.withheld.map(({ name }) => name)).toEqual(["backup"]);
});

test("lookups, prints, variables and the clock are noted", async () => {
  const { notes, lineOf } = await call(`import datetime
spec = option("params").oxr.spec
_found = option("params").requiredResources
print("size", spec.size)
_now = datetime.now()
_first = _found?.settings
items = [${meta("RequiredResources", 'requirements = {\n    config = {apiVersion = "v1", kind = "ConfigMap", name = "a"}\n}')}]
`);
  expect(notes.printed).toBe("size 2\n");
  expect(notes.reads).toMatchObject([{ name: "settings", field: "resources" }]);
  expect(lineOf(notes.requirements[0].range)).toMatch(/^config = /);
  expect(notes.impure).toMatchObject([{ name: "datetime.now" }]);
  expect(notes.locals.slice(0, 2)).toMatchObject([
    { name: "spec", value: { size: 2 } },
    { name: "_found", value: {} },
  ]);
});

test.each([
  ["_size * 2", "_size = 4", { value: 8 }],
  ['option("params").oxr.spec', "assert False", { value: { size: 2 } }],
  ['option("params").oxr.absent', "a = 1", { text: "Undefined" }],
  ["nothing", "a = 1", { error: "name 'nothing' is not defined" }],
])("the expression %s after %s", async (expression, source, expected) => {
  const { environment, message } = setUp(source);
  expect(await implementation.evaluate(expression, environment, message)).toEqual(expected);
});

test("format uses the engine's formatter, and leaves what does not parse", async () => {
  expect(await implementation.format("a   =   {b=1}", languages)).toBe("a = {b = 1}\n");
  expect(await implementation.format("a = = 1", languages)).toBeUndefined();
});
