import { displayName, identityOf } from "../../kube/identity.ts";
import { stringAt } from "../../kube/json.ts";
import type { SourceDocument } from "../../kube/source.ts";
import { cellOf, type Evidence, observedIn } from "../evidence.ts";
import { once, type Sighting } from "../sighting.ts";
import { agree, listed } from "../wording.ts";
import { ignoredOutput } from "./ignored-output.ts";

const nameOf = ({ object }: SourceDocument): string => displayName(identityOf(object));

export function* ignoredInput(evidence: Evidence): Generator<Sighting> {
  for (const { surprising, object, range, why } of evidence.scenario.roles) {
    if (surprising)
      yield once({ severity: "warning", message: `${object ?? range.file} has no effect. ${why}`, range });
  }
  for (const run of evidence.steps) {
    for (const { message, range } of run.final.notes?.ignored ?? [])
      yield once({ severity: "warning", message, range, cell: cellOf(run) });
  }
  yield* unobserved(evidence);
  if (evidence.trace.world === "render") yield* ignoredByRender(evidence);
  yield* ignoredOutput(evidence);
}

/** Observed resources that no function was shown. */
function* unobserved({ scenario, steps, trace }: Evidence): Generator<Sighting> {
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
    const key = stringAt(document.object, "metadata", "annotations", "crossplane.io/composition-resource-name");
    const twin = scenario.observed.find(
      (other) =>
        other !== document &&
        key !== undefined &&
        stringAt(other.object, "metadata", "annotations", "crossplane.io/composition-resource-name") === key,
    );
    const why = copy
      ? "the copy of the XR beside it has another uid, so it seems to belong to another owner"
      : twin
        ? `${nameOf(twin)} has the same resource name, "${key}"`
        : "it is not controlled by the XR, or is not in the XR's namespace";
    yield once({
      severity: "warning",
      message: `${nameOf(document)} is left out of the observed state, because ${why}.`,
      range: document.locate([]),
    });
  }
}

function* ignoredByRender({ scenario: { settings, credentials, xrs } }: Evidence): Generator<Sighting> {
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
