import { printFieldPath } from "../../kube/field-path/syntax.ts";
import { quote } from "../../kube/go-string.ts";
import type { Path } from "../../kube/json.ts";
import { within } from "../sdk/fault.ts";
import { marshalJson } from "../sdk/go-value.ts";
import type { Regexps } from "../sdk/regexp.ts";
import { demand, demandFilled, invalid } from "./field-error.ts";
import {
  CONNECTION_TYPES,
  type Combine,
  type ConnectionDetail,
  type Input,
  type Patch,
  READINESS_TYPES,
  type ReadinessCheck,
  type Template,
} from "./input.ts";
import { combines, destinationOf, ENVIRONMENT_ROUTES, RESOURCE_ROUTES, typeOf } from "./routes.ts";
import { validateTransform } from "./transforms/validate.ts";
import { MERGE_POLICIES } from "./write.ts";

/** Throws the first fault, in upstream's order. */
export function validateInput({ patchSets = [], resources = [], environment }: Input, regexps: Regexps): void {
  for (const [index, { name, patches = [] }] of patchSets.entries()) {
    // Upstream's message leaves out which set is at fault.
    within("", ["patchSets", index], () => {
      demandFilled(name, ["name"], "name is required");
      for (const [i, patch] of patches.entries()) validateSetPatch(patch, ["patches", i], regexps);
    });
  }
  const environmentPatches = environment?.patches ?? [];
  if (environmentPatches.length === 0) {
    demandFilled(resources, ["resources"], "resources or environment patches are required");
  }
  for (const [index, template] of resources.entries()) validateTemplate(template, ["resources", index], regexps);
  for (const [index, patch] of environmentPatches.entries()) {
    const at = ["environment", "patches", index];
    if (!ENVIRONMENT_ROUTES.has(typeOf(patch))) {
      const shown = `environment.patches[${index}][type]`;
      throw invalid([...at, "type"], marshalJson(typeOf(patch)), "invalid environment patch type", shown);
    }
    validatePatch(patch, at, regexps);
  }
}

function validateTemplate(template: Template, at: Path, regexps: Regexps): void {
  const { name, patches = [], connectionDetails = [], readinessChecks = [] } = template;
  demandFilled(name, [...at, "name"], "name is required");
  for (const [i, patch] of patches.entries()) validatePatch(patch, [...at, "patches", i], regexps);
  for (const [i, detail] of connectionDetails.entries()) validateDetail(detail, [...at, "connectionDetails", i]);
  for (const [i, check] of readinessChecks.entries()) validateCheck(check, [...at, "readinessChecks", i]);
}

function validateSetPatch(patch: Patch, at: Path, regexps: Regexps): void {
  if (patch.type === "PatchSet") {
    const why = "patch type *v1beta1.PatchSetPatch does not support patch of type PatchSet";
    throw invalid([...at, "type"], '"PatchSet"', why);
  }
  validatePatch(patch, at, regexps);
}

function validatePatch(patch: Patch, at: Path, regexps: Regexps): void {
  const type = typeOf(patch);
  const needs = (field: string): [Path, string] => [[...at, field], `${field} must be set for patch type ${type}`];
  if (type === "PatchSet") demandFilled(patch.patchSetName, ...needs("patchSetName"));
  else if (!RESOURCE_ROUTES.has(type)) throw invalid([...at, "type"], marshalJson(type), "unknown patch type");
  else if (combines(patch)) {
    const combine = demand(patch.combine, ...needs("combine"));
    demandFilled(destinationOf(patch), ...needs("toFieldPath"));
    validateCombine(combine, [...at, "combine"]);
    // Upstream never looks at a Combine patch's transforms or policy before it runs.
    return;
  } else demandFilled(patch.fromFieldPath, ...needs("fromFieldPath"));

  for (const [i, transform] of (patch.transforms ?? []).entries()) {
    validateTransform(transform, [...at, "transforms", i], regexps);
  }
  const { toFieldPath = "Replace", fromFieldPath = "Optional" } = patch.policy ?? {};
  const unknown = (field: string, value: string): Error => {
    const path = [...at, "policy", field];
    return invalid(path, marshalJson(value), `unknown ${field}Policy`, `${printFieldPath(path)}Policy`);
  };
  if (!MERGE_POLICIES.has(toFieldPath)) throw unknown("toFieldPath", toFieldPath);
  if (fromFieldPath !== "Optional" && fromFieldPath !== "Required") throw unknown("fromFieldPath", fromFieldPath);
}

function validateCombine(combine: Combine, at: Path): void {
  const strategy = demandFilled(combine.strategy, [...at, "strategy"], "a combine strategy must be provided");
  if (strategy !== "string") throw invalid([...at, "strategy"], marshalJson(strategy), "unknown strategy type");
  demand(combine.string, [...at, "string"], "string must be set for combine strategy string");
  const variables = demandFilled(combine.variables, [...at, "variables"], "at least one variable must be provided");
  for (const [i, { fromFieldPath }] of variables.entries()) {
    const path = [...at, "variables", i, "fromFieldPath"];
    demandFilled(fromFieldPath, path, "fromFieldPath must be set for each combine variable");
  }
}

function validateDetail(detail: ConnectionDetail, at: Path): void {
  const type = demandFilled(detail.type, [...at, "type"], "connection detail type is required");
  if (!CONNECTION_TYPES.includes(type)) throw invalid([...at, "type"], quote(type), "unknown connection detail type");
  demandFilled(detail.name, [...at, "name"], "name is required");
  const needs = (field: keyof ConnectionDetail, why: string): string => demand(detail[field], [...at, field], why);
  if (type === "FromValue") needs("value", "value connection detail requires a value");
  else if (type === "FromFieldPath") needs("fromFieldPath", "from field path connection detail requires a field path");
  else needs("fromConnectionSecretKey", "from connection secret key connection detail requires a key");
}

function validateCheck(check: ReadinessCheck, at: Path): void {
  const { type = "", matchCondition } = check;
  if (!READINESS_TYPES.includes(type)) throw invalid([...at, "type"], quote(type), "unknown readiness check type");
  if (type === "MatchCondition" && matchCondition) {
    for (const field of ["type", "status"] as const) {
      demandFilled(matchCondition[field], [...at, "matchCondition", field], "cannot be empty for type MatchCondition");
    }
  }
  if (type === "MatchCondition" || type === "None") return;
  if (type === "MatchString") demand(check.matchString, [...at, "matchString"], `cannot be nil for type ${type}`);
  if (type === "MatchInteger") demand(check.matchInteger, [...at, "matchInteger"], `cannot be nil for type ${type}`);
  demand(check.fieldPath, [...at, "fieldPath"], "cannot be empty");
}
