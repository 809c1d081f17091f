import { bind } from "../functions/binding.ts";
import { recognise } from "../functions/recognition.ts";
import { groupOf, identityOf } from "../kube/identity.ts";
import { objectAt, stringAt } from "../kube/json.ts";
import type { SourceDocument } from "../kube/source.ts";
import { locatorAt } from "../kube/yaml/locator.ts";
import type { Scenario } from "../scenario/scenario.ts";
import { stepsOf } from "../scenario/steps.ts";
import type { Host } from "./host.ts";

function defines({ object }: SourceDocument, xr: SourceDocument): boolean {
  const { apiVersion, kind } = identityOf(xr.object);
  return (
    stringAt(object, "spec", "group") === groupOf(apiVersion) && stringAt(object, "spec", "names", "kind") === kind
  );
}

/** The XRDs that steps' code declares for XRs which have none in the scenario. */
export async function declaredXrds(scenario: Scenario, host: Host): Promise<SourceDocument[]> {
  const declared: SourceDocument[] = [];
  for (const source of stepsOf(scenario)) {
    const undefinedXrs = scenario.xrs.filter((xr) => ![...scenario.xrds, ...declared].some((xrd) => defines(xrd, xr)));
    const recognised = undefinedXrs.length > 0 ? recognise(scenario, source.step) : undefined;
    if (!recognised?.builtIn.declaresXrd) continue;
    const { implementation, environment } = await bind(scenario, source, recognised, host.languages);
    host.onCall?.(source.name);
    const object = await implementation.declaredXrd?.(objectAt(source.step, "input") ?? {}, environment);
    if (!object) continue;
    const range = source.locate(["input"]);
    const xrd = { object, file: range.file, ...locatorAt(range) };
    if (undefinedXrs.some((xr) => defines(xrd, xr))) declared.push(xrd);
  }
  return declared;
}
