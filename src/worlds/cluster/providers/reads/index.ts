import { LRUCache } from "lru-cache";
import { builtInOfStep, languageOfFile } from "../../../../functions/registry.ts";
import { type JsonObject, objectAt, stringAt, valueAt } from "../../../../kube/json.ts";
import { filesWithin } from "../../../../scenario/paths.ts";
import type { Scenario } from "../../../../scenario/scenario.ts";
import { codePlaceOf } from "../../../../scenario/step-code.ts";
import { stepsOf } from "../../../../scenario/steps.ts";
import { checkingReads } from "./checks.ts";
import { expressionReads } from "./expression.ts";
import { patchingReads } from "./patches.ts";
import { templateReads } from "./template.ts";
import type { Read } from "./trail.ts";

/** A KCL function keeps the generated schemas of providers here. */
const MODELS = /^\/models?\//;

const found = new LRUCache<string, Read[]>({ maxSize: 4_000_000, sizeCalculation: (_, key) => key.length });

function once(how: string, code: string, read: () => Read[]): Read[] {
  if (!/status|connection|Provider|Condition/i.test(code)) return [];
  const key = `${how}\n${code}`;
  const reads = found.get(key) ?? read();
  found.set(key, reads);
  return reads;
}

/** The files that hold a step's code. Any of the scenario's modules may be imported. */
function codeFiles(scenario: Scenario, step: JsonObject): string[] {
  const { files, cueModules } = scenario;
  const { code, language } = builtInOfStep(step) ?? {};
  const place = codePlaceOf(scenario, step);
  if (place !== undefined) return filesWithin(files, place).filter((path) => !MODELS.test(path.slice(place.length)));
  const paths = code?.module ? cueModules.flatMap((folder) => filesWithin(files, folder)) : [];
  return [...new Set(paths)].filter((path) => languageOfFile(path) === language && !path.includes("cue.mod/"));
}

function stepReads(scenario: Scenario, step: JsonObject): Read[] {
  const input = objectAt(step, "input");
  const { code, language } = builtInOfStep(step) ?? {};
  const paths = codeFiles(scenario, step).sort();
  const inline = (code?.inline ?? []).flatMap((path) => valueAt(input, ...path) ?? []);
  const text = [...inline, ...paths.map((path) => scenario.files.get(path))].join("\n");
  if ((language ?? languageOfFile(paths[0] ?? ""))?.id !== "template")
    return [
      ...patchingReads(input),
      ...checkingReads(input),
      ...once("expressions", text, () => expressionReads(text)),
    ];
  const [left, right] = ["left", "right"].map((side) => stringAt(input, "delims", side) || undefined);
  return once(`template ${left} ${right}`, text, () => templateReads(text, left, right));
}

/** What each Composition's pipeline reads of its composed resources, by the Composition's name. Found on demand. */
export function pipelineReads(scenario: Scenario): (composition: string | undefined) => readonly Read[] {
  const known = new Map<string | undefined, Read[]>();
  return (name) => {
    const reads =
      known.get(name) ??
      stepsOf(scenario).flatMap(({ composition, step }) => (composition === name ? stepReads(scenario, step) : []));
    known.set(name, reads);
    return reads;
  };
}

/** Whether a read may be of the resource with this name. */
export function isReadOf({ resource }: Read, name: string): boolean {
  const [first = "", ...rest] = resource.split("*");
  const last = rest.pop();
  if (last === undefined) return name === first;
  return name.startsWith(first) && name.endsWith(last) && rest.every((part) => name.includes(part));
}
