import { displayName, identityOf } from "../../kube/identity.ts";
import { objectAt, own, stringAt } from "../../kube/json.ts";
import { isCrd } from "../../kube/schema/definition.ts";
import type { SourceDocument } from "../../kube/source.ts";
import { cellOf, type Evidence, observedIn } from "../evidence.ts";
import { lookupsOf } from "../lookups/lookups.ts";
import { lasting, type Occurrence, once } from "../occurrence.ts";
import { agree, listed, sentence } from "../wording.ts";
import { ignoredOutput } from "./ignored-output.ts";

const nameOf = ({ object }: SourceDocument): string => displayName(identityOf(object));

const keyOf = ({ object }: SourceDocument): string | undefined =>
  stringAt(object, "metadata", "annotations", "crossplane.io/composition-resource-name");

export function* ignoredInput(evidence: Evidence): Generator<Occurrence> {
  for (const { surprising, object, range, why } of evidence.scenario.roles) {
    if (surprising)
      yield once({ severity: "warning", message: `${object ?? range.file} has no effect. ${why}`, range });
  }
  for (const warning of evidence.scenario.warnings) yield once({ severity: "warning", ...warning });
  for (const run of evidence.steps) {
    for (const { message, range } of run.final.notes?.ignored ?? [])
      yield once({ severity: "warning", message: sentence(message), range, cell: cellOf(run) });
  }
  yield* outsidePipeline(evidence);
  yield* unobserved(evidence);
  yield* unrequested(evidence);
  if (evidence.trace.world === "render") yield* ignoredByRender(evidence);
  yield* ignoredOutput(evidence);
}

/** Observed resources that no function was shown. */
function* unobserved({ scenario, steps, trace }: Evidence): Generator<Occurrence> {
  for (const document of trace.world === "render" ? scenario.observed : []) {
    if (keyOf(document) !== undefined || steps.length > 0) continue;
    const message = `${nameOf(document)} cannot be observed without the annotation crossplane.io/composition-resource-name. Add it, or move the object to the required resources.`;
    yield once({ severity: "warning", message, range: document.locate([]) });
  }
  if (steps.length === 0 || scenario.observed.length === 0) return;
  const shortName = ({ kind, name }: ReturnType<typeof identityOf>): string => `${kind} ${name}`;
  const seen = new Set(
    steps.flatMap((run) => Object.values(observedIn(run)).map(({ resource }) => shortName(identityOf(resource)))),
  );
  const xrs = new Set(scenario.xrs.map(nameOf));
  const copy = scenario.observed.find((document) => xrs.has(nameOf(document)));
  if (copy && trace.world === "render") {
    const message = `The observed resources hold a copy of the XR, ${nameOf(copy)}. Render keeps all inputs in one store, so the copy replaces the real XR, whose spec and uid are lost. Remove it.`;
    yield once({ severity: "warning", message, range: copy.locate([]) });
  }
  for (const document of scenario.observed) {
    if (xrs.has(nameOf(document)) || seen.has(shortName(identityOf(document.object)))) continue;
    yield lasting(nameOf(document), () => {
      const key = keyOf(document);
      const twin = scenario.observed.find((other) => other !== document && key !== undefined && keyOf(other) === key);
      let why = "it is not controlled by the XR, or is not in the XR's namespace";
      if (twin) why = `${nameOf(twin)} has the same resource name`;
      if (copy) why = "the copy of the XR beside it has another uid, so it seems to belong to another owner";
      const message = `${nameOf(document)}${key ? ` ("${key}")` : ""} is left out of the observed state, because ${why}.`;
      return { severity: "warning", message, range: document.locate([]) };
    });
  }
}

/** Fields of a Composition from before pipelines, and what took the place of each. */
const SUPERSEDED = {
  resources: "function-patch-and-transform",
  patchSets: "function-patch-and-transform",
  environment: "function-environment-configs",
};

function* outsidePipeline({ scenario, trace }: Evidence): Generator<Occurrence> {
  for (const composition of scenario.compositions) {
    const spec = objectAt(composition.object, "spec");
    for (const [field, successor] of Object.entries(SUPERSEDED)) {
      if (!own(spec, field) || !own(spec, "pipeline")) continue;
      const message = `spec.${field} of ${nameOf(composition)} has no effect in a pipeline on Crossplane ${trace.crossplane}. Move it into the input of a ${successor} step.`;
      yield once({ severity: "warning", message, range: composition.locate(["spec", field]) });
    }
  }
}

/** Objects given to render, in a pipeline that looks nothing up. */
function* unrequested({ scenario, steps, reconciles, trace }: Evidence): Generator<Occurrence> {
  // Crossplane itself reads Secrets, for connection details and credentials.
  const objects = scenario.required.filter(({ object }) => !isCrd(object) && object.kind !== "Secret");
  const [first] = objects;
  if (!first || trace.world !== "render" || reconciles.some(({ reconcile }) => reconcile.error !== undefined)) return;
  if (steps.length === 0 || steps.some((run) => lookupsOf(run).size > 0 || run.final.notes?.reads?.length)) return;
  const message = `No step asks for anything, so no function sees ${listed(objects.map(nameOf))}. An object is delivered only to a step that requires it.`;
  yield once({ severity: "info", message, range: first.locate([]) });
}

function* ignoredByRender({ scenario: { settings, credentials, xrs } }: Evidence): Generator<Occurrence> {
  for (const secret of credentials.filter(({ object }) => object.stringData !== undefined)) {
    const message = `The stringData of ${nameOf(secret)} does not reach functions: an API server would turn it into data, but render does not. Write it as base64 under data.`;
    yield once({ severity: "warning", message, range: secret.locate(["stringData"]) });
  }
  const unused = Object.entries({ timeline: settings.timeline, deny: settings.deny }).flatMap(([key, list]) =>
    list.length > 0 ? [key] : [],
  );
  if (unused[0] !== undefined) {
    const message = `The render world is one reconcile, so ${listed(unused)} in scenario.yaml ${agree(unused, "has", "have")} no effect in it.`;
    yield once({ severity: "info", message, range: settings.source?.locate([unused[0]]) });
  }
  const [, second, ...rest] = xrs;
  if (second) {
    const message = `The render world reconciles only the first XR, and not ${listed([second, ...rest].map(nameOf))}.`;
    yield once({ severity: "info", message, range: second.locate([]) });
  }
}
