import { printFieldPath } from "../../kube/field-path/syntax.ts";
import { groupOf, versionOf } from "../../kube/identity.ts";
import { type Json, listAt, type Path, stringAt, valueAt } from "../../kube/json.ts";
import { setValue } from "../../scenario/edits/values.ts";
import type { Fix } from "../../trace/finding.ts";
import type { Evidence, StepRun } from "../evidence.ts";
import { excerpt } from "../wording.ts";
import { offer } from "./edits.ts";

/** An object that needs a field which has no default cannot be defaulted itself, so its absence is meant. */
function canBeEmpty(schema: Json | undefined): boolean {
  return listAt(schema, "required").every((key) => valueAt(schema, "properties", String(key), "default") !== undefined);
}

/** For a field of the XR that is missing although the XRD gives it a default: defaults go only into objects that exist. */
export function unappliedDefault(
  { scenario, files }: Evidence,
  { run, final }: StepRun,
  path: Path,
): { readonly text: string; readonly fixes: Fix[] } | undefined {
  const { apiVersion, kind } = run.reconcile.xrKind;
  const xrd = scenario.xrds.find(
    ({ object }) =>
      stringAt(object, "spec", "group") === groupOf(apiVersion) && stringAt(object, "spec", "names", "kind") === kind,
  );
  const version = listAt(xrd?.object, "spec", "versions").findIndex(
    (each) => stringAt(each, "name") === versionOf(apiVersion),
  );
  const inXrd = (field: Path): Path => [
    "spec",
    "versions",
    version,
    "schema",
    "openAPIV3Schema",
    ...field.flatMap((key) => ["properties", key]),
  ];
  const value = valueAt(xrd?.object, ...inXrd(path), "default");
  const absent = path
    .map((_, depth) => path.slice(0, depth))
    .filter((parent) => valueAt(final.request.observed?.composite?.resource, ...parent) === undefined);
  const [outermost] = absent;
  if (!xrd || value === undefined || !outermost || path[0] !== "spec") return undefined;
  if (!absent.every((parent) => canBeEmpty(valueAt(xrd.object, ...inXrd(parent))))) return undefined;
  const undefaulted = absent.filter((parent) => valueAt(xrd.object, ...inXrd(parent), "default") === undefined);
  const name = printFieldPath(outermost);
  return {
    text: `The XRD's default for it, ${excerpt(JSON.stringify(value), 60)}, is not applied under an absent parent: give ${name} the line default: {}.`,
    fixes: offer(`Give ${name} default: {}`, () =>
      undefaulted.flatMap((parent) => setValue(files, xrd.locate([]), [...inXrd(parent), "default"], {})),
    ),
  };
}
