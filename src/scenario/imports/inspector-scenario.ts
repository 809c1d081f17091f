import { builtInOfStep } from "../../functions/registry.ts";
import { displayName, groupOf, identityOf, versionOf } from "../../kube/identity.ts";
import { type JsonObject, objectAt, own, stringAt, valueAt, withValue } from "../../kube/json.ts";
import { printYaml } from "../../kube/print-yaml.ts";
import { type Files, InputError } from "../../kube/source.ts";
import { recordingPath } from "../recorded.ts";
import { withoutBookkeeping } from "../server-fields.ts";
import { type LoggedRun, type LoggedStep, observedIn, readInspectorLog } from "./inspector-calls.ts";
import { inContext, missingEnd, missingSteps } from "./inspector-gaps.ts";
import { isPlaceholderIn, PLACEHOLDER_NOTE, withConnectionSecret, withValidData } from "./inspector-secrets.ts";

const CREDENTIALS_NAMESPACE = "crossplane-system";

/** Code reads `generation`, and the render world passes it on as it is written. */
function asFile(logged: JsonObject): JsonObject {
  const object = withValidData(withoutBookkeeping(logged));
  const generation = valueAt(logged, "metadata", "generation");
  return generation === undefined ? object : withValue(object, ["metadata", "generation"], generation);
}

function stream(objects: readonly JsonObject[]): string {
  const text = objects.map((object) => printYaml(asFile(object))).join("---\n");
  return isPlaceholderIn(text) ? `# ${PLACEHOLDER_NOTE}\n${text}` : text;
}

/** A step's lost response is what the next step was given. */
function withLostResponses(run: LoggedRun): LoggedRun {
  const steps = run.steps.map((step, position) => {
    const next = run.steps[position + 1]?.calls[0]?.request;
    const response = next && { desired: next.desired, context: next.context };
    return { ...step, calls: step.calls.map((call) => (call.response || call.error ? call : { ...call, response })) };
  });
  return { ...run, steps };
}

/** The chosen run, or else the last whole one. Throws an InputError for one whose pipeline the log has only part of. */
function wholeRun(runs: readonly LoggedRun[], chosen: number | undefined): LoggedRun | undefined {
  const faults = inContext(runs).map(({ run, before, after }) => {
    const [missing] = missingSteps(run);
    return missing === undefined ? missingEnd(run, before, after) : `it lacks step ${missing}`;
  });
  const index = chosen ?? Math.max(0, faults.lastIndexOf(undefined));
  if (faults[index] !== undefined)
    throw new InputError(`the log of reconcile ${index + 1} is incomplete: ${faults[index]}. Select another reconcile`);
  return runs[index];
}

/** The log has no selector for what the Composition itself required, so one is made that finds the same objects. */
function bootstrapOf({ calls }: LoggedStep): JsonObject[] {
  const isAsked = (key: string): boolean =>
    calls.some(
      ({ response }) =>
        !response || own({ ...response.requirements?.resources, ...response.requirements?.extraResources }, key),
    );
  return Object.entries(calls[0]?.request.requiredResources ?? {}).flatMap(([requirementName, { items = [] }]) => {
    const objects = items.map(({ resource }) => resource ?? {});
    if (objects.length === 0 || isAsked(requirementName)) return [];
    const { apiVersion, kind, namespace, name } = identityOf(objects[0]);
    const shared = Object.entries(objectAt(objects[0], "metadata", "labels") ?? {}).filter(([key, value]) =>
      objects.every((object) => valueAt(object, "metadata", "labels", key) === value),
    );
    const inOneNamespace = namespace !== "" && objects.every((object) => identityOf(object).namespace === namespace);
    const match: JsonObject = objects.length === 1 ? { name } : { matchLabels: Object.fromEntries(shared) };
    return [{ requirementName, apiVersion, kind, ...(inOneNamespace && { namespace }), ...match }];
  });
}

function credentialsOf({ calls, index }: LoggedStep): { name: string; secret: string; data: JsonObject }[] {
  return Object.entries(calls[0]?.request.credentials ?? {}).map(([name, { credentialData }], position) => ({
    name,
    secret: `credentials-${index + 1}-${position + 1}`,
    data: credentialData?.data ?? {},
  }));
}

function stepOf(logged: LoggedStep): JsonObject {
  const input = logged.calls[0]?.request.input;
  const requiredResources = bootstrapOf(logged);
  const credentials = credentialsOf(logged).map(({ name, secret }) => ({
    name,
    source: "Secret",
    secretRef: { namespace: CREDENTIALS_NAMESPACE, name: secret },
  }));
  return {
    step: logged.name,
    functionRef: { name: logged.functionRef },
    ...(input && { input }),
    ...(credentials.length > 0 && { credentials }),
    ...(requiredResources.length > 0 && { requirements: { requiredResources } }),
  };
}

/** A step can be run again only if its function is a known one, and all of its code is in its input. */
function canRunAgain(step: JsonObject): boolean {
  const builtIn = builtInOfStep(step);
  const { module, directory, dependencies, inline: [source = []] = [], notInline } = builtIn?.code ?? {};
  const code = stringAt(step, "input", ...source);
  if (notInline && (!code || notInline.test(code))) return false;
  const elsewhere = [module, directory, dependencies];
  return builtIn !== undefined && !elsewhere.some((field) => field && valueAt(step, "input", ...field) !== undefined);
}

function recordings({ steps }: LoggedRun): [string, string][] {
  const names = new Set(steps.filter((step) => !canRunAgain(stepOf(step))).map(({ functionRef }) => functionRef));
  return [...names].map((name) => {
    const calls = steps
      .filter(({ functionRef }) => functionRef === name)
      .flatMap((step) =>
        step.calls.map(({ request, response, error }) => ({
          step: step.name,
          request: request.meta?.tag ?? "",
          response,
          error,
        })),
      );
    return [recordingPath(name), `${JSON.stringify({ version: 1, function: name, calls }, null, 2)}\n`];
  });
}

/** A step's first request lacks what it went on to fetch, but another reconcile's may have it. The nearest wins. */
function requiredObjects(run: LoggedRun, runs: readonly LoggedRun[]): JsonObject[] {
  const xrOf = (each: LoggedRun): string => displayName(identityOf(observedIn(each).composite?.resource));
  const deliveredIn = ({ steps }: LoggedRun) =>
    steps.flatMap(({ name, calls }) =>
      calls.flatMap(({ request }) =>
        Object.entries({ ...request.extraResources, ...request.requiredResources }).map(([key, { items = [] }]) => ({
          key: `${name}/${key}`,
          items,
        })),
      ),
    );
  const at = runs.indexOf(run);
  const nearestFirst = [...runs.slice(at), ...runs.slice(0, at).reverse()].filter((each) => xrOf(each) === xrOf(run));
  const seen = new Set<string>();
  const objects = new Map<string, JsonObject>();
  for (const each of nearestFirst) {
    const fresh = deliveredIn(each).filter(({ key }) => !seen.has(key));
    for (const { key } of fresh) seen.add(key);
    for (const { resource = {} } of fresh.flatMap(({ items }) => items)) {
      const identity = JSON.stringify(identityOf(resource));
      if (!objects.has(identity)) objects.set(identity, resource);
    }
  }
  return [...objects.values()];
}

/** Only an XRD can say that an XR is a legacy one, which keeps its machinery directly under `spec`. */
function legacyXrd(xr: JsonObject): JsonObject[] {
  if (valueAt(xr, "spec", "crossplane") || !stringAt(xr, "spec", "compositionRef", "name")) return [];
  const { apiVersion, kind } = identityOf(xr);
  const [group, plural] = [groupOf(apiVersion), `${kind.toLowerCase()}s`];
  const open = { type: "object", "x-kubernetes-preserve-unknown-fields": true };
  const schema = { openAPIV3Schema: { type: "object", properties: { spec: open, status: open } } };
  const spec = {
    group,
    names: { kind, plural },
    versions: [{ name: versionOf(apiVersion), served: true, referenceable: true, schema }],
  };
  return [
    {
      apiVersion: "apiextensions.crossplane.io/v1",
      kind: "CompositeResourceDefinition",
      metadata: { name: `${plural}.${group}` },
      spec,
    },
  ];
}

/** An editable scenario that runs one logged reconcile again: the last whole one, unless another's index is given. */
export function inspectorScenario(text: string, reconcile?: number): Files {
  const { runs } = readInspectorLog(text);
  const run = wholeRun(runs, reconcile);
  const { composite, resources = {} } = run ? observedIn(run) : {};
  if (!run || !composite?.resource) throw new InputError("the log has no XR for this reconcile");
  const { object: xr, secrets: xrSecrets } = withConnectionSecret(composite);
  const observed = Object.values(resources)
    .filter(({ resource }) => resource)
    .map(withConnectionSecret);
  const required = requiredObjects(run, runs);
  const isRequired = (secret: JsonObject): boolean =>
    required.some((each) => displayName(identityOf(each)) === displayName(identityOf(secret)));
  const connectionSecrets = [...xrSecrets, ...observed.flatMap(({ secrets }) => secrets)].filter(
    (secret) => !isRequired(secret),
  );
  const { apiVersion, kind } = identityOf(xr);
  const labels = objectAt(xr, "spec", "crossplane", "compositionSelector", "matchLabels");
  const composition: JsonObject = {
    apiVersion: "apiextensions.crossplane.io/v1",
    kind: "Composition",
    metadata: { name: run.composition ?? kind.toLowerCase(), ...(labels && { labels }) },
    spec: { compositeTypeRef: { apiVersion, kind }, mode: "Pipeline", pipeline: run.steps.map(stepOf) },
  };
  const secrets = run.steps.flatMap(credentialsOf).map(({ secret, data }) => ({
    apiVersion: "v1",
    kind: "Secret",
    metadata: { namespace: CREDENTIALS_NAMESPACE, name: secret },
    data,
  }));
  const context = run.steps[0]?.calls[0]?.request.context ?? {};
  const files: [string, string][] = [
    ["xr.yaml", stream([xr])],
    ["composition.yaml", stream([composition])],
    ["xrd.yaml", stream(legacyXrd(xr))],
    ["observed-resources.yaml", stream(observed.map(({ object }) => object))],
    ["required-resources.yaml", stream([...required, ...connectionSecrets])],
    ["credentials.yaml", stream(secrets)],
    ["scenario.yaml", printYaml({ world: "render", ...(Object.keys(context).length > 0 && { context }) })],
    ...recordings(withLostResponses(run)),
  ];
  return new Map(files.filter(([, content]) => content !== ""));
}
