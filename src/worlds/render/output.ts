import { PROFILES } from "../../crossplane/profile.ts";
import { CLAIM_LABELS } from "../../crossplane/xr.ts";
import { conditionsOf, timestamp } from "../../kube/conditions.ts";
import { identityOf } from "../../kube/identity.ts";
import {
  isObject,
  type JsonObject,
  jsonEqual,
  listAt,
  mapValues,
  objectAt,
  own,
  without,
  withValue,
} from "../../kube/json.ts";
import { bareObject, controllerReference, labelsOf, ownersOf, withMetadata } from "../../kube/metadata.ts";
import { sortedEntries } from "../../kube/order.ts";
import { printYaml } from "../../kube/print-yaml.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import type { Reconcile } from "../../trace/trace.ts";
import { renderInputs } from "./inputs.ts";

export { renderFailure } from "./failure.ts";

/** The flags `-r`, `-c` and `-x`. */
export interface RenderFlags {
  readonly results?: boolean;
  readonly context?: boolean;
  readonly fullXr?: boolean;
}

interface Documents {
  readonly xr: JsonObject;
  readonly composed: readonly JsonObject[];
  readonly results: readonly JsonObject[];
}

const apiVersion = "render.crossplane.io/v1beta1";

/** Upstream rewrites the conditions of anything that has a status, so a status with none gets `conditions: null`. */
function withFixedTimes(object: JsonObject): JsonObject {
  const conditions = objectAt(object, "status")?.conditions ?? null;
  const readable = conditions === null || (Array.isArray(conditions) && conditions.every(isObject));
  if (!isObject(object.status) || !readable) return object;
  const fixed = conditionsOf(object).map((condition) => ({ ...condition, lastTransitionTime: timestamp(0) }));
  return withValue(object, ["status", "conditions"], conditions === null ? null : fixed);
}

function overlay(base: JsonObject, top: JsonObject): JsonObject {
  const merged = mapValues(top, (value, key) => {
    const below = own(base, key);
    return isObject(value) && isObject(below) ? overlay(below, value) : value;
  });
  return { ...base, ...merged };
}

function reconciled({ composite, composed, events }: Reconcile): Documents {
  // A composed resource with the XR's own identity is mistaken for the XR, and not printed.
  const isXr = (object: JsonObject): boolean =>
    jsonEqual({ ...identityOf(object) }, { ...identityOf(composite ?? {}) });
  return {
    xr: withFixedTimes(composite ?? {}),
    composed: sortedEntries(composed).flatMap(([, object]) => (isXr(object) ? [] : [withFixedTimes(object)])),
    results: events.map(({ type, reason, message }) => ({
      apiVersion,
      kind: "Result",
      severity: type,
      reason,
      message,
    })),
  };
}

/** Before v2 the command printed no Synced condition, no references and no events, and gave the XR no UID. */
function beforeV2({ composite, composed, steps }: Reconcile, input: JsonObject): Documents {
  const conditions = listAt(withFixedTimes(composite ?? {}), "status", "conditions").filter(isObject);
  const shown = [
    ...conditions.filter(({ type }) => type === "Ready"),
    ...conditions.filter(({ type }) => type !== "Ready" && type !== "Synced"),
  ];
  const unclaimed = CLAIM_LABELS.filter((key) => !labelsOf(input)[key]);
  return {
    xr: {
      ...bareObject({ ...identityOf(input), namespace: "" }),
      status: { ...objectAt(composite, "status"), conditions: shown },
    },
    composed: sortedEntries(composed).map(([, object]) =>
      withMetadata(object, {
        labels: without(labelsOf(object), ...unclaimed),
        ownerReferences: ownersOf(object).map((owner) => (owner.controller ? controllerReference(input) : owner)),
      }),
    ),
    results: steps.flatMap(({ name, passes }) =>
      (passes.at(-1)?.response?.results ?? []).map(({ severity = "SEVERITY_UNSPECIFIED", message = "" }) => ({
        apiVersion,
        kind: "Result",
        step: name,
        severity,
        message,
      })),
    ),
  };
}

/** The command puts steps of its own around an Operation's, for the context flags, and prints them with the rest. */
function withContextSteps(operation: JsonObject, seeds: boolean, captures: boolean): JsonObject {
  const step = (name: string, mode: string): JsonObject => ({
    step: `crossplane-render-${name}-context`,
    functionRef: { name: "crossplane-render-context" },
    input: { mode },
  });
  return withValue(
    operation,
    ["spec", "pipeline"],
    [
      ...(seeds ? [step("inject", "Seed")] : []),
      ...listAt(operation, "spec", "pipeline"),
      ...(captures ? [step("extract", "Capture")] : []),
    ],
  );
}

function documentsOf(scenario: Scenario, reconcile: Reconcile, { context = false, fullXr }: RenderFlags): Documents {
  if (reconcile.operation) {
    const documents = reconciled(reconcile);
    return {
      ...documents,
      xr: withContextSteps(documents.xr, Object.keys(scenario.settings.context).length > 0, context),
    };
  }
  const { defaulted } = renderInputs(scenario);
  const { rendersWithReconciler } = PROFILES[scenario.settings.crossplane];
  const documents = rendersWithReconciler ? reconciled(reconcile) : beforeV2(reconcile, defaulted);
  return fullXr ? { ...documents, xr: overlay(defaulted, documents.xr) } : documents;
}

/** The standard output of `crossplane render`, for a reconcile of the render world that did not fail. */
export function renderOutput(scenario: Scenario, reconcile: Reconcile, flags: RenderFlags = {}): string {
  const { xr, composed, results } = documentsOf(scenario, reconcile, flags);
  const ranNoSteps = reconcile.composition !== undefined && reconcile.steps.length === 0;
  const fields = ranNoSteps ? scenario.settings.context : reconcile.steps.at(-1)?.passes.at(-1)?.response?.context;
  const documents = [
    xr,
    ...composed,
    ...(flags.results ? results : []),
    ...(flags.context && fields ? [{ apiVersion, kind: "Context", fields }] : []),
  ];
  return documents.map((document) => `---\n${printYaml(document)}`).join("");
}
