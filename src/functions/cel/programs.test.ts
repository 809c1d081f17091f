import { expect, test } from "vitest";
import { languages } from "../../../test/languages.ts";
import { requestFromJson } from "../../protocol/json.ts";
import { compileOverObject, compileOverRequest } from "./programs.ts";

const request = requestFromJson({
  observed: {
    composite: { resource: { spec: { size: 2, name: "shop", zones: ["a", "b"], none: null, constructor: 1 } } },
  },
  desired: { resources: { db: { ready: "READY_TRUE", connectionDetails: { user: "YQ==" } } } },
  context: { env: { constructor: "x" } },
});

const outcome = async (expression) => {
  const program = await compileOverRequest(
    expression.replaceAll("spec", "observed.composite.resource.spec"),
    languages,
  );
  return program.error === undefined ? program.run(request) : program;
};

test.each([
  "spec.size == 2 && spec.size > 1 && spec.size + 1.0 == 3.0 && int(spec.size) % 2 == 0",
  "spec.zones.exists(z, z == 'b') && spec.zones.map(z, z + z).filter(z, z != 'aa') == ['bb']",
  "spec.zones.exists_one(z, z.startsWith('a')) && spec.zones.all(z, size(z) == 1)",
  "spec.name.matches('^sh[[:alpha:]]+$') && spec.none == null && has(spec.none) && !has(spec.absent)",
  "desired.resources['db'].ready == 1 && desired.resources.db.connection_details.user == b'a'",
  "desired.resources.db.ready == apiextensions.fn.proto.v1.Ready.READY_TRUE",
  "!has(observed.resources) && !('db' in observed.resources) && size(desired.composite.resource) == 0",
  "desired.resources.all(name, desired.resources[name].ready == 1)",
  "context.env.constructor == 'x' && spec.constructor == 1 && !has(context.toString)",
  "spec.absent || true",
  "[desired].exists(state, 'db' in state.resources) && observed != desired",
  "timestamp('2024-01-01T00:00:00Z').getHours('Europe/Paris') == 1",
  "'none' in spec && !('absent' in spec) && !has(spec.name.deeper) && matches(spec.name, 'op$')",
  "type(spec.name) == string && (spec.size > 1 ? 'a' : 'b') in {'a': 1}",
  "timestamp('2024-01-01T00:00:00Z') + duration('1h') > timestamp('2024-01-01T00:30:00Z')",
])("%s is true", async (expression) => {
  expect(await outcome(expression)).toEqual({ value: true });
});

test.each([
  ["spec.absent.deeper", "no such key: absent"],
  ["has(spec.absent.deeper)", "no such key: absent"],
  ["observed.resources['db'].ready == 1", "no such key: db"],
  ["spec.name.deeper", "no such key: deeper"],
  ["spec.zones[2] == 'c'", "index out of bounds: 2"],
  ["spec.size + 1 == 3", "no such overload"],
  ["size(spec.size) == 1", "no such overload: size"],
  ["1 / 0 == 1", "division by zero"],
])("%s fails", async (expression, error) => {
  expect(await outcome(expression)).toEqual({ error });
});

test.each([
  ["xr.ready", "1:1: undeclared reference to 'xr' (in container '')"],
  ["observed.composit", "1:9: undefined field 'composit'"],
  ["has(observed.composit)", "1:4: undefined field 'composit'"],
  [
    "true &&\n  desired.resources.db.ready == 'True'",
    "2:30: found no matching overload for '_==_' applied to '(int, string)'",
  ],
  ["1 < 1.5", "1:3: found no matching overload for '_<_' applied to '(int, double)'"],
  ["context.a.lowerAscii()", "1:21: undeclared reference to 'lowerAscii' (in container '')"],
  ["context['a'].size(1)", "1:18: found no matching overload for 'size' applied to 'dyn.(int)'"],
  ["context[1]", "1:8: found no matching overload for '_[_]' applied to '(map(string, dyn), int)'"],
  ["1 && true", "1:1: expected type 'bool' but found 'int'"],
  [
    "1 == ",
    "1:6: Syntax error: mismatched input '<EOF>' expecting {'[', '{', '(', '.', '-', '!', 'true', 'false', 'null', NUM_FLOAT, NUM_INT, NUM_UINT, STRING, BYTES, IDENTIFIER}",
  ],
  ["context.?a", "1:8: unsupported syntax '.?'"],
  ["context[?'a']", "1:8: unsupported syntax '[?'"],
])("%j does not compile", async (expression, message) => {
  expect((await outcome(expression)).error?.split("\n")[0]).toBe(`ERROR: <input>:${message}`);
});

test.each([
  ["object.ready", "dyn"],
  ["object.a ? true : false", "bool"],
  ["object.a ? object.b : false", "dyn"],
  ["object.items.exists(item, item.up)", "bool"],
  ["object.a + object.b", "dyn"],
  ["object.a + 1", "int"],
])("%s has the type %s", async (expression, type) => {
  expect((await compileOverObject(expression, languages)).type).toBe(type);
});
