import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { fixpoint } from "../cli/command.ts";
import { readFolder } from "../scenarios.ts";
import { expectSameFailure } from "./failure.ts";

const CASES = fileURLToPath(new URL("operation-render/", import.meta.url));

describe("as crossplane operation render did", () => {
  test.each(readdirSync(CASES))("%s", async (name) => {
    const files = readFolder(CASES + name);
    const args = files.get("arguments.txt").trim().split(" ");
    const { status, stdout, stderr } = await fixpoint(["operation", "render", ...args], CASES + name);
    const error = files.get("expected/error.txt");
    expect(status, stderr).toBe(error ? 1 : 0);
    if (error) return expectSameFailure(stderr.replace(/^operation\.yaml:\d+: /, ""), error);
    // Upstream stamps an Operation's conditions with the time of day.
    const recorded = files
      .get("expected/render.yaml")
      .replaceAll(/(?<=lastTransitionTime: )".*"/g, '"2024-01-01T00:00:00Z"');
    expect(stdout).toBe(recorded);
  });
});
