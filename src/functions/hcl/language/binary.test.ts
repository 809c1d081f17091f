import { expect, test } from "vitest";
import { languages } from "../../../../test/languages.ts";
import { readFolder } from "../../../../test/scenarios.ts";
import { run } from "../../../run.ts";

test("the native benchmark replays what hcl-network asks of the binary, with nothing parsed or stored twice", async () => {
  const evaluator = await languages.load("hcl");
  const lines = [];
  const listening = {
    setMoment: evaluator.setMoment,
    call(operation, argument) {
      lines.push(`${operation} ${JSON.stringify(argument)}\n`);
      return evaluator.call(operation, argument);
    },
  };
  await run(readFolder("test/recorded/render/hcl-network"), { languages: { load: async () => listening } });

  const count = (operation) => lines.filter((line) => line.startsWith(`${operation} `)).length;
  // Three files and the default name; then the second pass stores only what was fetched for it.
  expect([count("begin"), count("parse")]).toEqual([2, 4]);
  expect(JSON.parse(lines.findLast((line) => line.startsWith("store ")).slice(6))).toMatchObject([
    expect.any(Number),
    { kind: "EnvironmentConfig" },
  ]);
  await expect(lines.join("")).toMatchFileSnapshot("../../../../wasm/hcl/testdata/network.txt");
});
