import { DELETION_ATTEMPT } from "../crossplane/usages/in-use.ts";
import { annotationOf } from "../crossplane/xr.ts";
import { displayName, identityOf } from "../kube/identity.ts";
import { type JsonObject, own, type Path, stringAt } from "../kube/json.ts";
import type { SourceRange } from "../kube/source.ts";
import type { Reconcile, Trace } from "../trace/trace.ts";
import type { Composite, EndState } from "./end-state.ts";
import { definitionOf, finalNotes } from "./places.ts";
import type { Refusal, Review } from "./review.ts";

type Locate = (name: string, history: readonly Reconcile[], path?: Path) => SourceRange | undefined;

/** The writes that the API server refused in each XR's last reconcile. */
export function refusalsIn({ xrs }: EndState, locate: Locate): Refusal[] {
  return xrs.flatMap(({ prefix, history, last }) =>
    (last.refusals ?? []).map(({ object, resource, message, causes: [cause] }) => ({
      resource: resource === undefined ? displayName(object) : prefix + resource,
      kind: object.kind,
      message,
      range: cause?.range ?? (resource === undefined ? undefined : locate(resource, history, cause?.path)),
    })),
  );
}

/** Resources that a pipeline no longer desires, and that a Usage does not let go. */
export function blockedDeletions({ xrs }: EndState): Refusal[] {
  return xrs.flatMap(({ prefix, history, last }) => {
    const { error, steps, composed } = last;
    if (error === undefined || steps.some(({ outcome }) => outcome !== "stable")) return [];
    const desired = steps.at(-1)?.passes.at(-1)?.response?.desired?.resources;
    return Object.entries(composed)
      .filter(([name, object]) => annotationOf(object, DELETION_ATTEMPT) && !own(desired, name))
      .map(([name, object]) => ({
        resource: prefix + name,
        kind: identityOf(object).kind,
        message: "It is no longer desired, but a Usage blocks its deletion.",
        range: definitionOf(name, history),
      }));
  });
}

/** The XRs, XRDs and CRDs of the files themselves that the API server refused. */
export function refusedManifests({ refusals = [] }: Pick<Trace, "refusals">): Refusal[] {
  return refusals.map(({ object, message, causes: [cause] }) => ({
    resource: displayName(object),
    kind: object.kind,
    message,
    range: cause?.range,
  }));
}

/** Those of `after` that `before` did not have. */
export function newRefusals(before: readonly Refusal[], after: readonly Refusal[]): Refusal[] {
  const known = new Set(before.map(({ resource, message }) => `${resource} ${message}`));
  return after.filter(({ resource, message }) => !known.has(`${resource} ${message}`));
}

const fails = ({ last }: Composite): boolean => last.error !== undefined;

/** The first XR that fails, and did not. One that fails for a refusal is told as that. */
export function newFailure(before: EndState, after: EndState): Review["failure"] {
  const failing = new Set(before.xrs.filter(fails).map(({ prefix }) => prefix));
  const xr = after.xrs.find((each) => fails(each) && !failing.has(each.prefix) && !each.last.refusals?.length);
  if (!xr) return undefined;
  const [error] = finalNotes(xr.last).flatMap(({ errors = [] }) => errors);
  return { message: `${xr.last.xrKind.kind} ${xr.last.xr}: ${xr.last.error}`, range: error?.range };
}

/** An edit of its Composition does not reach such an XR, which a bare "no change" would hide. */
export function pinnedXr({ xrs }: EndState): string | undefined {
  const policyIn = (xr: JsonObject | null, ...path: string[]): string | undefined =>
    stringAt(xr, "spec", ...path, "compositionUpdatePolicy");
  const xr = xrs.find(({ last }) => (policyIn(last.composite, "crossplane") ?? policyIn(last.composite)) === "Manual");
  return xr && `${xr.last.xrKind.kind} ${xr.last.xr} stays on its revision, as its compositionUpdatePolicy is Manual.`;
}

/** An XR that fails on both sides composes nothing, so an edit to it shows nothing either. */
export function oldFailure(before: EndState, after: EndState): string | undefined {
  const failing = new Set(before.xrs.filter(fails).map(({ prefix }) => prefix));
  const xr = after.xrs.find((each) => fails(each) && failing.has(each.prefix));
  return xr && `${xr.last.xrKind.kind} ${xr.last.xr} fails before and after: ${xr.last.error}`;
}
