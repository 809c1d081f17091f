import { getField } from "../../kube/field-path/access.ts";
import { printFieldPath } from "../../kube/field-path/syntax.ts";
import { expandWildcards } from "../../kube/field-path/wildcards.ts";
import type { Path } from "../../kube/json.ts";
import type { PatchNote, Read } from "../../trace/notes.ts";
import { ENVIRONMENT_KEY } from "../sdk/context.ts";
import { dereference, Fault, faultOf, within } from "../sdk/fault.ts";
import type { GoObject, GoValue } from "../sdk/go-value.ts";
import { readsOfFieldPath } from "../sdk/reads.ts";
import type { Regexps } from "../sdk/regexp.ts";
import { sprintf } from "./go/sprintf.ts";
import { toJson } from "./go/values.ts";
import type { Combine, Patch } from "./input.ts";
import type { PlacedPatch } from "./plan.ts";
import { combines, destinationOf, type Route, typeOf } from "./routes.ts";
import { applyTransform, transformLabel, withinLimit } from "./transforms/apply.ts";
import { asWritten, type Draft, MERGE_POLICIES } from "./write.ts";

export interface PatchCall {
  readonly placed: PlacedPatch;
  readonly index: number;
  readonly resource?: string;
  readonly route: Route;
  /** Undefined for a resource that is not observed yet. */
  readonly source: GoObject | undefined;
  readonly target: Draft;
  readonly regexps: Regexps;
}

/** The fields that a patch reads, each with where the patch names it. */
export function sourcesOf(patch: Patch): { readonly path: string; readonly at: Path }[] {
  if (!combines(patch)) return [{ path: patch.fromFieldPath ?? "", at: ["fromFieldPath"] }];
  return (patch.combine?.variables ?? []).map(({ fromFieldPath = "" }, index) => ({
    path: fromFieldPath,
    at: ["combine", "variables", index, "fromFieldPath"],
  }));
}

export function readsOfSource({ resource: name }: PatchNote, { object, path }: PatchNote["from"][number]): Read[] {
  if (object === "environment") return readsOfFieldPath({ from: "context", path: [ENVIRONMENT_KEY] }, path);
  return readsOfFieldPath(
    object === "observed XR" ? { from: "xr", path: [] } : { from: "resource", name, path: [] },
    path,
  );
}

/** Applies one patch to its target. What a fault means depends on where the patch is, so the caller decides. */
export function runPatch(call: PatchCall): { readonly note: PatchNote; readonly fault?: Fault } {
  const { placed, route, source, resource, regexps } = call;
  const { patch, range, patchSet } = placed;
  const reads = sourcesOf(patch).map((read) => ({ ...read, found: source && getField<bigint>(source, read.path) }));
  const transforms: PatchNote["transforms"][number][] = [];
  const note = {
    ...(resource !== undefined && { resource }),
    index: call.index,
    type: typeOf(patch),
    ...(patchSet !== undefined && { patchSet }),
    range,
    from: reads.map(({ path, found }) => ({
      object: route.from,
      path,
      ...(found?.value !== undefined && { value: toJson(found.value) }),
    })),
    transforms,
    to: { object: route.to, path: destinationOf(patch) },
    required: patch.policy?.fromFieldPath === "Required",
  };
  if (!source) return { note: { ...note, outcome: "not-observed", why: "the resource is not observed yet" } };

  try {
    const values = reads.map(({ found, at }) => {
      if (found?.error !== undefined) throw new Fault(found.error, at, found.missing ? "missing" : "error");
      return found?.value ?? null;
    });
    let [value = null] = values;
    if (combines(patch)) {
      value = combine(dereference(patch.combine, ["combine"]), values);
      transforms.push({ label: `combine ${JSON.stringify(patch.combine?.string?.fmt ?? "")}`, value: toJson(value) });
    }
    for (const [index, transform] of (patch.transforms ?? []).entries()) {
      const context = `transform at index ${index} returned error`;
      value = within(context, ["transforms", index], () => applyTransform(transform, value, regexps));
      transforms.push({ label: transformLabel(transform), value: toJson(value) });
    }
    write(patch, value, call.target);
    return { note: { ...note, outcome: "applied" } };
  } catch (error) {
    const fault = faultOf(error);
    const outcome = fault.kind === "missing" ? "no-source" : "failed";
    const failed: PatchNote = { ...note, outcome, why: fault.message };
    // A transform fails over its value. A fault in the destination has nothing to do with the source.
    const blamed = failed.from.filter(
      ({ value }) => fault.path[0] === "transforms" || (outcome === "no-source" && value === undefined),
    );
    return { note: failed, fault: fault.explained({ causes: blamed.flatMap((from) => readsOfSource(failed, from)) }) };
  }
}

function combine({ strategy = "", string }: Combine, values: readonly GoValue[]): GoValue {
  if (strategy !== "string") throw new Fault(`combine strategy ${strategy} is not supported`, ["combine", "strategy"]);
  if (!string) throw new Fault("given combine strategy string requires configuration", ["combine"]);
  return withinLimit(() => sprintf(string.fmt ?? "", values));
}

function write(patch: Patch, transformed: GoValue, target: Draft): void {
  const value = combines(patch) ? transformed : asWritten(transformed);
  const policyName = patch.policy?.toFieldPath ?? "Replace";
  const policy = MERGE_POLICIES.get(policyName);
  if (!policy) throw new Fault(`invalid patch policy ${policyName}`, ["policy", "toFieldPath"]);
  const destination = destinationOf(patch);
  const wild = !combines(patch) && destination.includes("[*]");
  within(wild ? "" : "cannot patch to object", ["toFieldPath"], () => {
    const paths = wild ? expandWildcards(target.object, destination).map(printFieldPath) : [destination];
    if (paths.length === 0) throw new Fault(`cannot expand ToFieldPath ${destination}`);
    target.write(paths, value, policy);
  });
}
