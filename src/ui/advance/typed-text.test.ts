import { expect, test } from "vitest";
import { fieldValue, typedMapping, typesIn } from "./typed-text.ts";

const typeOf = typesIn({ properties: { port: { type: "integer" }, id: { type: "string" } } }, [{ on: false }]);

test.each(["012345670123", "1.10", "no", "vpc #1", "1e3", "12345678901234567890"])("%s stays text", (text) => {
  expect(fieldValue(text, typeOf(["other"]), "other")).toBe(text);
  expect(typedMapping(`a:\n  b: ${text}\n`, "Status", typeOf)).toEqual({ a: { b: text } });
});

test("a field of a known type gets that type", () => {
  expect(typedMapping('port: 010\nid: 7\n"on": true\nn1: 3 # three\nyes1: true', "Status", typeOf)).toEqual({
    port: 10,
    id: "7",
    on: true,
    n1: 3,
    yes1: true,
  });
  expect(() => fieldValue("many", typeOf(["port"]), "port")).toThrow("port must be a number.");
});
