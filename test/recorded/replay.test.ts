import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { InputError } from "../../src/kube/source.ts";
import { ScenarioError } from "../../src/run/problem.ts";
import { render } from "../../src/run/render.ts";
import { languages } from "../languages.ts";
import { readFolder, traceOf } from "../scenarios.ts";
import { expectCheckpoints } from "./checkpoints.ts";
import { causeIn, expectSameFailure } from "./failure.ts";

function casesIn(world) {
  const folder = fileURLToPath(new URL(`${world}/`, import.meta.url));
  return readdirSync(folder).map((name) => [name, () => readFolder(folder + name)]);
}

/** Recordings leave out the tag, and the request's copy of the step's input. */
function asRecorded(message) {
  if (!message) return undefined;
  const { input: _input, meta: { tag: _tag, ...meta } = {}, ...rest } = JSON.parse(JSON.stringify(message));
  return Object.keys(meta).length > 0 ? { ...rest, meta } : rest;
}

function expectCalls(trace, want) {
  const got = trace.reconciles[0].steps.flatMap((step) => step.passes.map((pass) => ({ step: step.name, ...pass })));
  const comparable = ({ step, request, response, error }) => ({
    step,
    request: asRecorded(request),
    response: asRecorded(response),
    failed: Boolean(error),
  });
  expect(got.map((call) => call.error ?? call.step)).toEqual(
    want.map((call) => (call.error ? expect.stringContaining(call.error) : call.step)),
  );
  expect(got.map(comparable)).toEqual(want.map(comparable));
}

function expectFindings(trace, wanted) {
  for (const { mentions = [], ...want } of wanted) {
    const mentioning = trace.findings.filter(({ message }) => mentions.every((text) => message.includes(text)));
    expect(mentioning, `findings that mention ${mentions}`).toContainEqual(expect.objectContaining(want));
  }
}

/** Upstream prints events in no fixed order. */
function documents(text) {
  const all = text.split(/^---\n/m);
  const isEvent = (document) => /^kind: Result$/m.test(document);
  return { objects: all.filter((document) => !isEvent(document)), events: all.filter(isEvent).sort() };
}

describe("as crossplane render did", () => {
  for (const [name, read] of casesIn("render")) {
    test(name, async () => {
      const files = read();
      const calls = JSON.parse(files.get("expected/calls.json"));
      const fails = files.has("expected/error.txt");
      const trace = await traceOf(files).catch((error) => {
        const refused = error instanceof ScenarioError || error instanceof InputError;
        if (!(refused && fails && calls.length === 0)) throw error;
        // A refusal has its place in front, and may have advice behind.
        expect(error.message).toContain(causeIn(files.get("expected/error.txt")));
      });
      if (!trace) return;
      expectCalls(trace, calls);
      const { output, failure } = await render(files, { languages }, { results: true, context: true, fullXr: false });
      if (fails) expectSameFailure(failure, files.get("expected/error.txt"));
      else expect(documents(failure ?? output)).toEqual(documents(files.get("expected/render.yaml")));
      expectFindings(trace, JSON.parse(files.get("findings.json") ?? "[]"));
    });
  }
});

describe("as a real controller did", () => {
  for (const [name, read] of casesIn("cluster")) {
    test(`cluster/${name}`, async () => {
      const files = read();
      expectCheckpoints(await traceOf(files), JSON.parse(files.get("expected/checkpoints.json")));
    });
  }
});
